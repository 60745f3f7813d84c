#include "profile/events.h"

#include "profile/stacks.h"

const char *events_name(const Profile *profile, guint event)
{
    if (event)
        return g_array_index(profile->other_events, EventTotal, event - 1).name;
    return profile->event ? profile->event : EVENT_INSTRUCTIONS;
}

int events_find(const Profile *profile, const char *name)
{
    int found = -1;
    for (guint event = 0; event < events_count(profile); event++) {
        if (g_str_equal(events_name(profile, event), name))
            return (int)event;
        if (found < 0 && g_ascii_strcasecmp(events_name(profile, event), name) == 0)
            found = (int)event;
    }
    return found;
}

static void widen_node(Node *node, guint other_events)
{
    guint16 size = node->cost_size + sizeof(uint64_t);
    GArray *wider = g_array_set_size(g_array_new(FALSE, TRUE, size), node->costs->len);
    for (guint i = 0; i < wider->len; i++)
        memcpy(wider->data + (size_t)i * size, node_cost(node, i), node->cost_size);
    g_array_unref(node->costs);
    node->costs = wider;
    node->cost_size = size;
    node->other_totals = g_renew(NodeTotal, node->other_totals, other_events);
    node->other_totals[other_events - 1] = (NodeTotal){0};
}

int events_add(Profile *profile, const char *name)
{
    if (events_count(profile) == MOST_EVENTS)
        return -1;
    EventTotal event = {profile_text(profile, name), 0};
    g_array_append_val(profile->other_events, event);
    for (guint i = 0; i < profile->nodes->len; i++)
        widen_node(profile->nodes->pdata[i], profile->other_events->len);
    return (int)profile->other_events->len;
}

void events_name_leading(Profile *profile, const char *name)
{
    bool is_instructions = g_ascii_strcasecmp(name, EVENT_INSTRUCTIONS) == 0;
    profile->event = is_instructions ? NULL : profile_text(profile, name);
}

static void swap(uint64_t *a, uint64_t *b)
{
    uint64_t old_a = *a;
    *a = *b;
    *b = old_a;
}

void events_select(Profile *profile, guint event)
{
    if (!event)
        return;
    const char *name = events_name(profile, event);
    g_array_index(profile->other_events, EventTotal, event - 1).name = events_name(profile, 0);
    events_name_leading(profile, name);
    swap(events_total(profile, 0), events_total(profile, event));
    for (guint n = 0; n < profile->nodes->len; n++) {
        Node *node = profile->nodes->pdata[n];
        swap(events_self(node, 0), events_self(node, event));
        swap(events_inclusive(node, 0), events_inclusive(node, event));
        for (guint i = 0; i < node->costs->len; i++)
            swap(events_cost(node_cost(node, i), 0), events_cost(node_cost(node, i), event));
    }
    stacks_discard(profile);
    profile_finish(profile);
    profile->linking = (Linking){.libraries = g_array_set_size(profile->linking.libraries, 0)};
    loading_forget(&profile->loading);
    g_clear_pointer(&profile->before_entry, profile_free);
}
