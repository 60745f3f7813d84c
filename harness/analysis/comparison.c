#include "analysis/comparison.h"

#include "analysis/sum.h"
#include "profile/events.h"

#include <math.h>

static int largest_first(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    int order = COMPARE(comparison_distance(b->old_cost, b->new_cost),
                        comparison_distance(a->old_cost, a->new_cost));
    return order ? order : strcmp(a->node->name, b->node->name);
}

static void warn_if_different(GArray *warnings, const char *kind, const char *what, const char *old,
                              const char *new)
{
    if (g_strcmp0(old, new) != 0)
        warnings_add(warnings, kind, 0,
                     "the %s differs, which can change the count by itself: %s before, %s now",
                     what, old ? old : "not recorded", new ? new : "not recorded");
}

static GHashTable *messages_of(const Profile *profile)
{
    GHashTable *messages = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; profile && i < profile->warnings->len; i++)
        g_hash_table_add(messages, g_array_index(profile->warnings, Warning, i).message);
    return messages;
}

void comparison_warn_of_flaws(GArray *warnings, const Profile *const profiles[SIDES])
{
    static const char *const names[SIDES] = {"the old profile", "the new profile"};
    for (Side side = SIDE_OLD; side < SIDES; side++) {
        const Profile *profile = profiles[side];
        g_autoptr(GHashTable) others = messages_of(profiles[!side]);
        if (profile && profile->partial)
            warnings_add(warnings, "partial", 0, "%s is partial: %s", names[side],
                         profile->partial);
        for (guint i = 0; profile && i < profile->warnings->len; i++) {
            const Warning *warning = &g_array_index(profile->warnings, Warning, i);
            bool is_shared = g_hash_table_contains(others, warning->message);
            /* Advice on how to get source lines tells of no fault in the counts. */
            if (!g_str_equal(warning->kind, "no-debug-info") && !(is_shared && side == SIDE_NEW))
                warnings_add(warnings, warning->kind, warning->vaddr, "in %s, %s",
                             is_shared ? "both profiles" : names[side], warning->message);
        }
    }
}

static GArray *compare_events(const Profile *old, const Profile *new)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(EventChange));
    for (guint event = 0; event < events_count(new); event++) {
        int old_event = events_find(old, events_name(new, event));
        if (old_event < 0 || (event && !sum_has_one_unit(old, new, events_name(new, event))))
            continue;
        EventChange change = {events_name(new, event), *events_total(old, (guint)old_event),
                              *events_total(new, event)};
        g_array_append_val(events, change);
    }
    return events;
}

static GArray *find_changes(const GArray *matches)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        Change change = {match_node(match), match->self[SIDE_OLD], match->self[SIDE_NEW],
                         match->calls[SIDE_OLD], match->calls[SIDE_NEW]};
        if (change.old_cost != change.new_cost || change.old_calls != change.new_calls)
            g_array_append_val(changes, change);
    }
    g_array_sort(changes, largest_first);
    return changes;
}

Comparison comparison_make(const Profile *old, const Profile *new)
{
    Matching matching = matching_make(old, new);
    Comparison comparison = {.old = old,
                             .new = new,
                             .matching = matching,
                             .causes = causes_find(&matching),
                             .changes = find_changes(matching.matches),
                             .events = compare_events(old, new),
                             .warnings = warnings_new()};
    GArray *warnings = comparison.warnings;
    warn_if_different(warnings, "different-engine", "engine", old->engine, new->engine);
    if (!warnings->len)
        warn_if_different(warnings, "different-engine-version", "engine's version",
                          old->engine_version, new->engine_version);
    warn_if_different(warnings, "different-cpu", "CPU model", old->cpu, new->cpu);
    if (old->time_unit && new->time_unit && !g_str_equal(old->time_unit, new->time_unit))
        warnings_add(warnings, "different-time-unit", 0,
                     "system time is left out, since it was in %s before, and is in %s now",
                     old->time_unit, new->time_unit);
    comparison_warn_of_flaws(warnings, matching.profiles);
    return comparison;
}

void comparison_clear(Comparison *comparison)
{
    matching_clear(&comparison->matching);
    g_array_unref(comparison->causes);
    g_array_unref(comparison->changes);
    g_array_unref(comparison->events);
    g_array_unref(comparison->warnings);
}

static double percent_of(uint64_t total, uint64_t old_cost, uint64_t new_cost)
{
    uint64_t change = comparison_distance(old_cost, new_cost);
    double size = !change ? 0 : total ? 100.0 * (double)change / (double)total : INFINITY;
    return new_cost < old_cost ? -size : size;
}

double comparison_percent(const Comparison *comparison, uint64_t old_cost, uint64_t new_cost)
{
    return percent_of(comparison->old->total, old_cost, new_cost);
}

double comparison_cause_percent(const Comparison *comparison, const Cause *cause)
{
    return comparison_percent(comparison, (uint64_t)MAX(-cause->change, 0),
                              (uint64_t)MAX(cause->change, 0));
}

double comparison_growth(uint64_t old_total, uint64_t new_total)
{
    return percent_of(old_total, old_total, new_total);
}
