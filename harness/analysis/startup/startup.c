#include "analysis/startup/startup.h"

#include "analysis/startup/replay.h"

static void library_clear(void *library)
{
    g_ptr_array_unref(((StartupLibrary *)library)->needed_by);
}

static uint64_t excess(uint64_t a, uint64_t b)
{
    return a - MIN(a, b);
}

/* The linker is timed together with the program, or else may have relocated itself another way. */
static double untimed_loads(const Member *member)
{
    if (member->index == LOAD_LINKER && member[LOAD_PROGRAM - LOAD_LINKER].load->costs.timings)
        return 0;
    return (double)excess(member->times, member->load->costs.timings);
}

static double untimed_lookup_cost(const Member *member)
{
    return untimed_loads(member) * member->lookup_scale *
           effort_of_lookups(&member->replay.at_load);
}

/* One whose file has gone gets a share only if all the others' have too. */
static double untimed_cost(const Member *member)
{
    return untimed_lookup_cost(member) +
           untimed_loads(member) *
               (1 + member->other_scale *
                        effort_around_lookups(&member->replay.at_load, member->machine));
}

/* The factor by which the estimates for the objects that were not timed apart make up their sum. */
static double untimed_factor(const Members *members)
{
    uint64_t left = members->profile->loading.costs.relocation;
    double estimates = 0;
    for (guint i = 0; i < members->count; i++) {
        left = excess(left, members->all[i].load->costs.relocation);
        estimates += untimed_cost(&members->all[i]);
    }
    return estimates > 0 ? (double)left / estimates : 0;
}

static void add_from_file(StartupLibrary *library, const Member *member)
{
    const uint64_t *steps = member->replay.at_load.steps;
    Effort relative = {0};
    for (Step step = STEP_RELATIVE; step < STEP_KINDS; step++)
        relative.steps[step] = steps[step];
    library->has_file = true;
    library->lazy_slots = steps[STEP_LAZY_SLOT];
    library->packed = member->times * steps[STEP_PACKED];
    library->relative =
        library->packed + member->times * (steps[STEP_RELATIVE] + steps[STEP_STRAY]);
    library->symbolic = member->times * (steps[STEP_LOOKED_UP] + steps[STEP_CACHED]);
    library->relative_cost =
        MIN(cost_rounded((double)member->times * member->other_scale *
                         effort_around_lookups(&relative, member->machine)),
            excess(library->relocation, cost_sum(library->lookup_cost, library->ifunc_cost)));
    library->depth = (double)steps[STEP_OBJECT] / (double)MAX(steps[STEP_LOOKUP], 1);
}

static StartupLibrary describe(const Members *members, const Member *member, double factor)
{
    const Load *load = member->load;
    const LoadCosts *costs = &load->costs;
    uint64_t share = cost_rounded(factor * untimed_cost(member) - 0.5);
    double lookups = untimed_loads(member) * (double)member->replay.at_load.steps[STEP_LOOKUP];
    StartupLibrary library = {
        .object = load->path,
        .kind = (LoadKind)load->kind,
        .needed_by = g_ptr_array_new(),
        .opened_by = load->kind == LOAD_OPENED ? members->all[load->opener].load->path : NULL,
        .loads = member->times,
        .loading = costs->loading,
        .relocation = cost_sum(costs->relocation, share),
        .constructors = costs->constructors,
        .binding = costs->late_binding,
        .failed_opens = costs->failed_opens,
        .lookups = cost_sum(costs->lookups, share ? cost_rounded(lookups) : 0),
        .lookup_cost =
            cost_sum(costs->lookup_cost, cost_rounded(factor * untimed_lookup_cost(member))),
        .ifuncs = costs->ifuncs,
        .ifunc_cost = costs->ifunc_cost,
        .is_estimate = share > 0};
    library.total = cost_sum(cost_sum(library.loading, library.relocation),
                             cost_sum(library.constructors, library.binding));
    for (guint i = 0; i < member->needed_by->len; i++)
        g_ptr_array_add(library.needed_by,
                        (char *)((const Member *)member->needed_by->pdata[i])->load->path);
    if (member->file)
        add_from_file(&library, member);
    return library;
}

static void add_up(Startup *startup, const Profile *profile)
{
    const LinkerCosts *costs = &profile->loading.costs;
    startup->setup = costs->setup;
    startup->ordering = costs->ordering;
    startup->not_found = costs->not_found;
    uint64_t parts = cost_sum(cost_sum(costs->setup, costs->ordering), costs->not_found);
    for (guint i = 0; i < startup->libraries->len; i++) {
        const StartupLibrary *library = &g_array_index(startup->libraries, StartupLibrary, i);
        parts = cost_sum(parts, library->total);
        startup->binding = cost_sum(startup->binding, library->binding);
    }
    startup->before_entry = cost_sum(profile->linking.startup, profile->linking.constructors);
    startup->dlopen = costs->dlopen;
    startup->whole = cost_sum(cost_sum(startup->before_entry, startup->dlopen), startup->binding);
    startup->other = excess(startup->whole, parts);
    if (parts > startup->whole)
        warnings_add(startup->warnings, "overlap", 0,
                     "the rows come to %" G_GUINT64_FORMAT " more than the whole, so some of the "
                     "linker's work is in two of them",
                     parts - startup->whole);
}

static int dearest_first(const void *left, const void *right)
{
    const StartupLibrary *a = left, *b = right;
    return a->total != b->total ? COMPARE(b->total, a->total) : strcmp(a->object, b->object);
}

static const char *why_unmeasured(const Profile *profile)
{
    if (profile->event)
        return "it is known only in instructions";
    if (profile->origin != ORIGIN_FOREIGN_FILE && !profile->linker)
        return "the program has no runtime linker";
    if (profile->origin != ORIGIN_FOREIGN_FILE && strstr(profile->linker, "musl"))
        return "it is measured only for glibc's linker";
    return "this file does not hold it; record the program with 'rtldsig profile'";
}

static void analyse(Startup *startup, const Profile *profile)
{
    g_auto(Members) members = members_open(profile, startup->warnings);
    replay_all(&members);
    double factor = untimed_factor(&members);
    g_autofree uint64_t *totals = g_new(uint64_t, members.count);
    for (guint i = 0; i < members.count; i++) {
        StartupLibrary library = describe(&members, &members.all[i], factor);
        totals[i] = library.total;
        if (library.total)
            g_array_append_val(startup->libraries, library);
        else
            library_clear(&library);
    }
    g_array_sort(startup->libraries, dearest_first);
    add_up(startup, profile);
    advice_find(startup->advice, &members, totals, startup->whole);
    if (!members.is_whole && startup->whole)
        warnings_add(startup->warnings, "incomplete-advice", 0,
                     "not all of the run's objects are at hand, so the depths of lookups and the "
                     "advice leave some out; the costs are still as measured");
}

Startup *startup_analyse(const Profile *profile)
{
    Startup *startup = g_new(Startup, 1);
    *startup = (Startup){.is_measured = profile->loading.loads->len >= LOAD_AT_START,
                         .libraries = g_array_new(FALSE, FALSE, sizeof(StartupLibrary)),
                         .advice = advice_list_new(),
                         .warnings = warnings_new()};
    g_array_set_clear_func(startup->libraries, library_clear);
    if (startup->is_measured)
        analyse(startup, profile);
    else
        warnings_add(startup->warnings, "no-loading", 0, "no cost of linking by library: %s",
                     why_unmeasured(profile));
    return startup;
}

void startup_free(Startup *startup)
{
    g_array_unref(startup->libraries);
    g_array_unref(startup->advice);
    g_array_unref(startup->warnings);
    g_free(startup);
}
