#include "analysis/sum.h"

#include "analysis/inlined_costs.h"
#include "analysis/linking.h"
#include "analysis/own_lines.h"
#include "analysis/summands.h"
#include "profile/events.h"
#include "util/text.h"

enum {
    PROFILES_BETWEEN_MERGES = 64
};

ProfileSum sum_new(void)
{
    ProfileSum sum = {.profile = profile_new(),
                      .lines = line_sums_new(),
                      .inlined = g_array_new(FALSE, FALSE, sizeof(InlinedCost)),
                      .other_events = g_array_new(FALSE, FALSE, sizeof(EventTotal)),
                      .functions = summands_new()};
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

/* `total` is that of the node's own profile. */
static void add_node(Node *into, const Node *node, uint64_t total)
{
    into->self = cost_sum(into->self, node->self);
    /* A damaged graph can claim more than its total, which would spoil the other files' share. */
    into->inclusive = cost_sum(into->inclusive, MIN(node->inclusive, total));
    into->calls = cost_sum(into->calls, node->calls);
}

static void add_functions(ProfileSum *sum, const Profile *profile, guint most_lines)
{
    g_autofree Node **sum_nodes = summands_find(sum->functions, sum->profile, profile, sum->count);
    for (guint i = 0; i < profile->nodes->len; i++)
        add_node(sum_nodes[i], profile->nodes->pdata[i], profile->total);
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

bool sum_has_one_unit(const Profile *a, const Profile *b, const char *event)
{
    bool is_time = event && text_matches("sys*Time", event);
    return !is_time || g_strcmp0(a->time_unit, b->time_unit) == 0;
}

void sum_add(ProfileSum *sum, const Profile *profile, guint most_lines)
{
    Profile *into = sum->profile;
    if (!sum->count++) {
        events_name_leading(into, events_name(profile, 0));
        into->time_unit = profile_text(into, profile->time_unit);
    }
    sum->mixes_events |= g_strcmp0(into->event, profile->event) != 0 ||
                         !sum_has_one_unit(into, profile, into->event);
    if (g_strcmp0(into->time_unit, profile->time_unit) != 0)
        into->time_unit = NULL;
    if (profile->elapsed_ms > into->elapsed_ms) {
        into->elapsed_ms = profile->elapsed_ms;
        into->outside_ms = profile->outside_ms;
    }
    into->total = cost_sum(into->total, profile->total);
    into->ignores_exits |= profile->ignores_exits;
    linking_add(into, &profile->linking);
    add_functions(sum, profile, most_lines);
    for (guint i = 0; i < profile->other_events->len; i++)
        add_other_event(sum, g_array_index(profile->other_events, EventTotal, i));
}
