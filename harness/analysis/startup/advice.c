#include "analysis/startup/advice.h"

#include "analysis/startup/relocations.h"
#include "analysis/startup/search_advice.h"
#include "analysis/startup/unused_advice.h"
#include "names/demangle.h"
#include "names/short_name.h"
#include "object/dynamic.h"

#include <inttypes.h>

enum {
    LEAST_SAVING = 5000,
    LEAST_PERCENT = 1, /* of all linking */
    LEAST_PERCENT_TOGETHER = 10,
    PRICE_OF_VERSIONS = 13, /* in each relocation of an object that has any */
    NAME_LENGTH = 50
};

static void advice_clear(void *data)
{
    Advice *advice = data;
    g_ptr_array_unref(advice->relink);
    g_free(advice->reason);
}

GArray *advice_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Advice));
    g_array_set_clear_func(list, advice_clear);
    return list;
}

Advice *advice_add(GArray *list, AdviceKind kind, const Member *member, double saving,
                   const char *flag, char *reason)
{
    Advice advice = {kind, member->load->path, -(int64_t)MIN(cost_rounded(saving), INT64_MAX),
                     flag, g_ptr_array_new(),  reason};
    g_ptr_array_add(advice.relink, (char *)advice.object);
    g_array_append_val(list, advice);
    return &g_array_index(list, Advice, list->len - 1);
}

static char *explain_symbolic(const Replay *replay)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "It reaches %" PRIu64 " of its own functions through the linker.",
                    replay->own_functions);
    if (replay->interposed) {
        g_autofree char *readable = symbols_readable_name(replay->first_interposed);
        g_autofree char *name = short_name(readable, NAME_LENGTH);
        g_string_append_printf(text, " Today it gets %" PRIu64 " from another object, such as %s.",
                               replay->interposed, name);
    }
    return g_string_free(text, FALSE);
}

/* A slot goes altogether, and a pointer to a function becomes a relative relocation. */
static void advise_symbolic(GArray *list, const Member *member)
{
    const Replay *replay = &member->replay;
    const uint64_t *steps = replay->own.steps;
    if (!replay->own_functions)
        return;
    uint64_t pointers =
        steps[STEP_LOOKED_UP] + steps[STEP_CACHED] + steps[STEP_LAZY_SLOT] - replay->own_slots;
    double saving =
        member->lookup_scale * effort_of_lookups(&replay->own) +
        member->other_scale * (effort_around_lookups(&replay->own, member->machine) -
                               (double)pointers * effort_price(STEP_RELATIVE, member->machine));
    advice_add(list, ADVICE_SYMBOLIC, member,
               (double)member->times * saving + (double)member->load->costs.own_plt,
               "-Wl,-Bsymbolic-functions", explain_symbolic(replay));
}

static bool linker_reads_relr(const Members *members)
{
    for (const Member *member = members->all; member < members->all + members->count; member++)
        if (member_is_libc(member))
            return dynamic_mentions(member->file, "GLIBC_ABI_DT_RELR");
    return false;
}

static void advise_relr(GArray *list, const Member *member)
{
    uint64_t count = member->replay.at_load.steps[STEP_RELATIVE];
    Effort packed = relocations_if_packed(member->file);
    double saving = (double)count * effort_price(STEP_RELATIVE, member->machine) -
                    effort_around_lookups(&packed, member->machine);
    uint64_t old_size = count * relocations_open(member->file).entry_size;
    advice_add(
        list, ADVICE_RELR, member, (double)member->times * saving, "-Wl,-z,pack-relative-relocs",
        g_strdup_printf("Its %" PRIu64 " relative relocations would shrink from %" PRIu64
                        " bytes to %" PRIu64 ".",
                        count, old_size,
                        (packed.steps[STEP_PACKED_BITMAP] + packed.steps[STEP_PACKED_ADDRESS]) *
                            member->file->word_size));
}

/* A function that is bound anyway takes the same lookup either way, but no trampoline. */
static void advise_bind_now(GArray *list, const Members *members, const Member *member)
{
    const Profile *profile = members->profile;
    const Effort *slots = &member->replay.slots;
    double count = (double)slots->steps[STEP_LOOKUP], times = (double)member->times;
    if (!count || !member->binds || !profile->linking.binds || profile->ignores_exits)
        return;
    double around_bind =
        ((double)profile->linking.bind_cost - (double)profile->loading.costs.bind_lookups) /
        (double)profile->linking.binds;
    double early_bind = effort_price(STEP_EARLY_BIND, member->machine) -
                        (member->table.symbol_versions.size ? 0 : PRICE_OF_VERSIONS);
    double binds = MIN((double)member->binds, count * times);
    double cost = (times - binds / count) * member->lookup_scale * effort_of_lookups(slots) +
                  times * count * early_bind;
    advice_add(list, ADVICE_BIND_NOW, member, binds * around_bind - cost, "-Wl,-z,now",
               g_strdup_printf("The run bound %.0f of its %.0f functions anyway, each through the "
                               "trampoline.",
                               binds / times, count));
}

static int greatest_saving_first(const void *left, const void *right)
{
    const Advice *a = left, *b = right;
    return a->change != b->change ? COMPARE(a->change, b->change) : strcmp(a->object, b->object);
}

/* Small savings stay if those of a kind add up, as they do for a hundred unused libraries. */
static void leave_out_trifles(GArray *list, double whole)
{
    double left_out[ADVICE_KINDS] = {0};
    for (guint i = list->len; i-- > 0;) {
        const Advice *advice = &g_array_index(list, Advice, i);
        double saving = -(double)advice->change;
        left_out[advice->kind] += saving < LEAST_SAVING ? 0 : saving;
        if (saving < LEAST_SAVING ||
            (100 * saving < LEAST_PERCENT * whole &&
             100 * left_out[advice->kind] < LEAST_PERCENT_TOGETHER * whole))
            g_array_remove_index(list, i);
    }
}

void advice_find(GArray *list, Members *members, const uint64_t *totals, uint64_t whole)
{
    bool has_relr = linker_reads_relr(members);
    for (const Member *member = members->all; member < members->all + members->count; member++) {
        /* Programs count on replacing libc's malloc, and nobody relinks libc or the linker. */
        if (!member->file || !member->times || !totals[member->index] ||
            member->index == LOAD_LINKER || member_is_libc(member))
            continue;
        advise_symbolic(list, member);
        if (has_relr)
            advise_relr(list, member);
        advise_bind_now(list, members, member);
    }
    unused_advice_find(list, members, totals);
    search_advice_find(list, members);
    g_array_sort(list, greatest_saving_first);
    leave_out_trifles(list, (double)whole);
}
