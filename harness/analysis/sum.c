#include "analysis/sum.h"

#include "analysis/inlined_costs.h"
#include "analysis/linking.h"
#include "analysis/own_lines.h"
#include "profile/events.h"

enum {
    PROFILES_BETWEEN_MERGES = 64
};

/*
 * A profile can have several functions of one name in one file, such as a C++ class's destructors.
 * One may call another, so adding their inclusive costs would count the callee twice. They stay
 * apart, and are matched between profiles by rank: the dearest with the dearest.
 */
typedef struct {
    const char *name, *object, *file;
    guint rank;
    Node *node;
    /* Kept in rank 0: the last profile that had this name, and how many times it did. */
    guint last_profile, uses;
} Summand;

static guint hash_summand(const void *key)
{
    const Summand *summand = key;
    guint hash = g_direct_hash(summand->name) * 31 + g_direct_hash(summand->object);
    return (hash * 31 + g_direct_hash(summand->file)) * 31 + summand->rank;
}

static gboolean same_summand(const void *left, const void *right)
{
    const Summand *a = left, *b = right;
    return a->name == b->name && a->object == b->object && a->file == b->file && a->rank == b->rank;
}

ProfileSum sum_new(void)
{
    ProfileSum sum = {.profile = profile_new(),
                      .lines = line_sums_new(),
                      .inlined = g_array_new(FALSE, FALSE, sizeof(InlinedCost)),
                      .other_events = g_array_new(FALSE, FALSE, sizeof(EventTotal)),
                      .functions = g_hash_table_new_full(hash_summand, same_summand, g_free, NULL)};
    Linking *linking = &sum.profile->linking;
    linking->has_startup = linking->has_binds = linking->has_bind_now = true;
    return sum;
}

void sum_clear(ProfileSum *sum)
{
    g_hash_table_unref(sum->functions);
    g_hash_table_unref(sum->lines);
    g_array_unref(sum->inlined);
    g_array_unref(sum->other_events);
    profile_free(sum->profile);
}

static Summand *find_summand(ProfileSum *sum, Summand key)
{
    Summand *summand = g_hash_table_lookup(sum->functions, &key);
    if (!summand) {
        key.node =
            profile_add_node(sum->profile, key.name, key.object, (Position){.file = key.file});
        g_hash_table_add(sum->functions, summand = g_memdup2(&key, sizeof key));
    }
    return summand;
}

/* Returns the sum's node. `total` is that of the node's own profile. */
static Node *add_node(ProfileSum *sum, const Node *node, uint64_t total)
{
    Summand key = {.name = profile_text(sum->profile, node->name),
                   .object = profile_text(sum->profile, node->object),
                   .file = profile_text(sum->profile, node->position.file)};
    Summand *first = find_summand(sum, key);
    key.rank = first->last_profile == sum->count ? first->uses : 0;
    first->last_profile = sum->count;
    first->uses = key.rank + 1;
    Node *into = key.rank ? find_summand(sum, key)->node : first->node;
    into->self = cost_sum(into->self, node->self);
    /* A damaged graph can claim more than its total, which would spoil the other files' share. */
    into->inclusive = cost_sum(into->inclusive, MIN(node->inclusive, total));
    into->calls = cost_sum(into->calls, node->calls);
    return into;
}

static void add_functions(ProfileSum *sum, const Profile *profile, guint most_lines)
{
    g_autofree Node **sum_nodes = g_new(Node *, profile->nodes->len);
    for (guint i = 0; i < profile->nodes->len; i++)
        sum_nodes[i] = add_node(sum, profile->nodes->pdata[i], profile->total);
    g_autoptr(GArray) lines = own_lines_of(profile);
    for (guint i = 0; i < MIN(lines->len, most_lines); i++) {
        HotLine line = g_array_index(lines, HotLine, i);
        line.file = profile_text(sum->profile, line.file);
        line.node = sum_nodes[line.node->index];
        line.inlined = profile_text(sum->profile, line.inlined);
        line.library = profile_text(sum->profile, line.library);
        line_sums_add(sum->lines, line);
    }
    g_autoptr(GArray) inlined = inlined_costs_dearest(profile);
    for (guint i = 0; i < inlined->len; i++) {
        InlinedCost cost = g_array_index(inlined, InlinedCost, i);
        cost.holder = sum_nodes[cost.holder->index];
        cost.name = profile_text(sum->profile, cost.name);
        g_array_append_val(sum->inlined, cost);
    }
    if (sum->count % PROFILES_BETWEEN_MERGES == 0)
        inlined_costs_merge(sum->inlined);
}

static void add_other_event(ProfileSum *sum, EventTotal event)
{
    event.name = profile_text(sum->profile, event.name);
    for (guint i = 0; i < sum->other_events->len; i++) {
        EventTotal *known = &g_array_index(sum->other_events, EventTotal, i);
        if (known->name == event.name) {
            known->total = cost_sum(known->total, event.total);
            return;
        }
    }
    g_array_append_val(sum->other_events, event);
}

void sum_add(ProfileSum *sum, const Profile *profile, guint most_lines)
{
    Profile *into = sum->profile;
    if (!sum->count++)
        events_name_leading(into, events_name(profile, 0));
    sum->mixes_events |= g_strcmp0(into->event, profile->event) != 0;
    into->total = cost_sum(into->total, profile->total);
    into->ignores_exits |= profile->ignores_exits;
    linking_add(into, &profile->linking);
    add_functions(sum, profile, most_lines);
    for (guint i = 0; i < profile->other_events->len; i++)
        add_other_event(sum, g_array_index(profile->other_events, EventTotal, i));
}
