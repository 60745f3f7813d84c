#include "analysis/load.h"

#include "analysis/assess.h"
#include "profile/events.h"
#include "profile/read_callgrind.h"

static bool select_event(Profile *profile, const char *path, const char *name, GError **error)
{
    int event = events_find(profile, name);
    if (event >= 0) {
        events_select(profile, (guint)event);
        return true;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < events_count(profile); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", events_name(profile, i));
    return fail(error, "%s: has no event '%s', only %s", read_callgrind_name(path), name,
                names->str);
}

Profile *load_profile(const char *path, const char *event, GError **error)
{
    g_autoptr(Profile) profile = read_callgrind(path, error);
    if (!profile)
        return NULL;
    /* Damage shows in counts of instructions, so this comes before another event is chosen. */
    assess_profile(profile);
    return !event || select_event(profile, path, event, error) ? g_steal_pointer(&profile) : NULL;
}
