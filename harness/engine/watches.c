#include "engine/watches.h"

#include "util/text.h"

static void add(GArray *watches, const GPtrArray *globs, Trait trait)
{
    for (guint i = 0; globs && i < globs->len; i++)
        g_array_append_vals(watches, &(Watch){globs->pdata[i], trait, false}, 1);
}

GArray *watches_new(const RunRequest *request)
{
    GArray *watches = g_array_new(FALSE, FALSE, sizeof(Watch));
    add(watches, request->toggles, TRAIT_TOGGLES);
    add(watches, request->zeroes_before, TRAIT_ZERO_BEFORE);
    add(watches, request->dumps_before, TRAIT_DUMP_BEFORE);
    add(watches, request->dumps_after, TRAIT_DUMP_AFTER);
    return watches;
}

unsigned watches_match(GArray *watches, const char *name)
{
    unsigned traits = 0;
    for (guint i = 0; i < watches->len; i++) {
        Watch *watch = &g_array_index(watches, Watch, i);
        if (text_matches(watch->glob, name)) {
            watch->has_matched = true;
            traits |= watch->trait;
        }
    }
    return traits;
}

const char *watch_option(Trait trait)
{
    return trait == TRAIT_ZERO_BEFORE   ? "--zero-before"
           : trait == TRAIT_DUMP_BEFORE ? "--dump-before"
           : trait == TRAIT_DUMP_AFTER  ? "--dump-after"
                                        : "--toggle-collect";
}
