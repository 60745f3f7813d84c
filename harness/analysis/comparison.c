#include "analysis/comparison.h"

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

void comparison_warn_of_flaws(GArray *warnings, const char *which, const Profile *profile)
{
    if (profile->partial)
        warnings_add(warnings, "partial", 0, "the %s profile is partial: %s", which,
                     profile->partial);
    for (guint i = 0; i < profile->warnings->len; i++) {
        const Warning *warning = &g_array_index(profile->warnings, Warning, i);
        warnings_add(warnings, warning->kind, warning->vaddr, "in the %s profile, %s", which,
                     warning->message);
    }
}

static GArray *compare_events(const Profile *old, const Profile *new)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(EventChange));
    for (guint event = 0; event < events_count(new); event++) {
        int old_event = events_find(old, events_name(new, event));
        if (old_event < 0)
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
    comparison_warn_of_flaws(warnings, "old", old);
    comparison_warn_of_flaws(warnings, "new", new);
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
