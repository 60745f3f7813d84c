#include "engine/native/stability.h"

#include "engine/native/unsteady.h"

void stability_warn(GArray *warnings, const Task *task)
{
    static const char *const deeds[] = UNSTEADY_DEEDS;
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < G_N_ELEMENTS(deeds); i++)
        if (task->lease->header->unsteady >> i & 1)
            g_string_append_printf(list, "%s%s", list->len ? "; " : "", deeds[i]);
    if (task->engine != &native_engine)
        warnings_add(warnings, "unstable", 0, "--stable does not hold for %s, which ran under %s",
                     task->command, task->engine->title);
    else if (list->len)
        warnings_add(warnings, "unstable", 0,
                     "the count may move in spite of --stable, since the program %s", list->str);
}
