#include "profile/host_maps.h"

#include <glib.h>
#include <stdio.h>

HostMapping host_maps_find(uintptr_t address)
{
    HostMapping found = {.start = address, .end = address + 1};
    FILE *maps = fopen("/proc/thread-self/maps", "re");
    g_autofree char *line = NULL;
    for (size_t capacity = 0; maps && getline(&line, &capacity, maps) > 0;) {
        char *rest;
        uintptr_t start = g_ascii_strtoull(line, &rest, 16);
        uintptr_t end = g_ascii_strtoull(rest + 1, &rest, 16);
        if (address < start || address >= end)
            continue;
        found = (HostMapping){start, end, g_ascii_strtoull(rest + strlen(" r-xp"), NULL, 16), NULL};
        const char *path = strchr(rest, '/');
        if (path) {
            /* The kernel writes a newline as \012, and nothing else specially. */
            GString *text = g_string_new_len(path, (gssize)strcspn(path, "\n"));
            g_string_replace(text, "\\012", "\n", 0);
            found.path = g_string_free(text, FALSE);
        }
        break;
    }
    if (maps)
        fclose(maps);
    return found;
}
