#include "analysis/startup/unused_advice.h"

/* In instructions, as in effort.h. */
enum {
    MOST_OF_NO_CONSTRUCTOR = 40, /* the compiler gives every library one or two empty ones */
    PRICE_OF_NAME_MATCH = 100,   /* each DT_NEEDED is compared with the objects before its own */
    PRICE_OF_ENDING = 400        /* its destructors, and the loops over all objects */
};

/* A function can be found with dlsym. libc only calls back what a library has given it. */
static void add_calls(Members *members)
{
    const Profile *profile = members->profile;
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        Member *caller = g_hash_table_lookup(members->by_path, node->object);
        if (!caller || caller->index == LOAD_LINKER || member_is_libc(caller))
            continue;
        for (guint i = 0; i < node->costs->len; i++) {
            const Node *callee = node_cost(node, i)->callee;
            Member *used = callee && callee->object != node->object
                               ? g_hash_table_lookup(members->by_path, callee->object)
                               : NULL;
            if (used)
                g_hash_table_add(caller->uses, used);
        }
    }
}

/* Member: those that were asked for by name, and all that these use. */
static GPtrArray *find_used(const Members *members, bool *is_used)
{
    GPtrArray *used = g_ptr_array_new();
    for (Member *member = members->all; member < members->all + members->count; member++) {
        is_used[member->index] = member->index < LOAD_AT_START || member_is_libc(member) ||
                                 member->load->kind == LOAD_OPENED || !member->needed_by->len;
        if (is_used[member->index])
            g_ptr_array_add(used, member);
    }
    for (guint i = 0; i < used->len; i++) {
        GHashTableIter all;
        g_hash_table_iter_init(&all, ((const Member *)used->pdata[i])->uses);
        for (Member *other; g_hash_table_iter_next(&all, (void **)&other, NULL);) {
            if (!is_used[other->index])
                g_ptr_array_add(used, other);
            is_used[other->index] = true;
        }
    }
    return used;
}

static double ordering_weight(const Member *member)
{
    return member->load->kind > LOAD_AT_START ? 0 : 2 + (double)member->table.needed_versions;
}

/* By member: what would go with it alone. */
static double *find_savings(const Members *members, const uint64_t *totals)
{
    double *savings = g_new0(double, members->count), weights = 0, later_needs = 0;
    for (guint i = 0; i < members->count; i++)
        weights += ordering_weight(&members->all[i]);
    for (guint i = members->count; i-- > 0;) {
        const Member *member = &members->all[i];
        if (totals[i])
            savings[i] = (double)totals[i] + member->lookup_scale * member->replay.passing +
                         (double)members->profile->loading.costs.ordering *
                             ordering_weight(member) / weights +
                         later_needs * PRICE_OF_NAME_MATCH + PRICE_OF_ENDING;
        later_needs += member->needed_by->len;
    }
    return savings;
}

static void advise_dropping(GArray *list, const Members *members, const Member *member,
                            GPtrArray *used, const double *savings)
{
    g_autoptr(GPtrArray) left = g_ptr_array_copy(used, NULL, NULL);
    members_add_needs(members, left, member);
    g_autofree bool *stays = g_new0(bool, members->count);
    for (guint i = 0; i < left->len; i++)
        stays[((const Member *)left->pdata[i])->index] = true;
    double saving = 0;
    for (guint i = 0; i < members->count; i++)
        saving += stays[i] ? 0 : savings[i];
    guint others = members->count - left->len - 1;
    GString *reason = g_string_new("Nothing refers to it.");
    if (others)
        g_string_append_printf(reason, " %u more would go with it.", others);
    if (member->load->costs.constructors > member->times * MOST_OF_NO_CONSTRUCTOR)
        g_string_append(reason,
                        " It has constructors, so see first whether they are why it is there.");
    Advice *advice = advice_add(list, ADVICE_AS_NEEDED, member, saving, "-Wl,--as-needed",
                                g_string_free(reason, FALSE));
    g_ptr_array_set_size(advice->relink, 0);
    for (guint i = 0; i < member->needed_by->len; i++) {
        const Member *needer = member->needed_by->pdata[i];
        if (stays[needer->index])
            g_ptr_array_add(advice->relink, (char *)needer->load->path);
    }
}

static bool is_needed_by_used(const Member *member, const bool *is_used)
{
    for (guint i = 0; i < member->needed_by->len; i++)
        if (is_used[((const Member *)member->needed_by->pdata[i])->index])
            return true;
    return false;
}

void unused_advice_find(GArray *list, Members *members, const uint64_t *totals)
{
    /* An object that cannot be read may use any other. */
    if (!members->is_whole)
        return;
    add_calls(members);
    g_autofree bool *is_used = g_new0(bool, members->count);
    g_autoptr(GPtrArray) used = find_used(members, is_used);
    g_autofree double *savings = find_savings(members, totals);
    for (const Member *member = members->all; member < members->all + members->count; member++)
        if (!is_used[member->index] && is_needed_by_used(member, is_used))
            advise_dropping(list, members, member, used, savings);
}
