#include "analysis/subjects.h"

#include "analysis/inlined_costs.h"
#include "names/demangle.h"

static bool name_matches(GPatternSpec *plain, GPatternSpec *with_parameters, const char *name)
{
    if (g_pattern_spec_match_string(plain, name))
        return true;
    g_autofree char *lasting = demangle_lasting_name(name);
    return g_pattern_spec_match_string(plain, lasting) ||
           g_pattern_spec_match_string(with_parameters, lasting);
}

/* `numbers` has the index in `subjects`, plus one, of each inlined name that is wanted. */
static void add_inlined_costs(const Profile *profile, GHashTable *numbers, GArray *subjects)
{
    g_autoptr(OwnCode) own = own_code_new();
    for (guint n = 0; n < profile->nodes->len; n++) {
        g_autoptr(GArray) costs = inlined_costs_of(own, profile->nodes->pdata[n]);
        for (guint i = 0; i < costs->len; i++) {
            const InlinedCost *cost = &g_array_index(costs, InlinedCost, i);
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, cost->name));
            if (!number)
                continue;
            Subject *subject = &g_array_index(subjects, Subject, number - 1);
            subject->self += cost->self;
            subject->inclusive = MIN(cost_sum(subject->inclusive, cost->inclusive), profile->total);
        }
    }
}

static int largest_first(const void *left, const void *right, void *wanted)
{
    const Subject *a = left, *b = right;
    int order = *(Order *)wanted == ORDER_SELF    ? COMPARE(b->self, a->self)
                : *(Order *)wanted == ORDER_CALLS ? COMPARE(b->calls, a->calls)
                                                  : 0;
    return order ? order : COMPARE(b->inclusive, a->inclusive);
}

GArray *subjects_find(const Profile *profile, const char *glob, Order order)
{
    g_autofree char *longer = g_strconcat(glob, "(*", NULL);
    g_autoptr(GPatternSpec) plain = g_pattern_spec_new(glob);
    g_autoptr(GPatternSpec) with_parameters = g_pattern_spec_new(longer);
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(Subject));
    for (guint n = 0; n < profile->nodes->len; n++) {
        Subject subject = subject_of_node(profile->nodes->pdata[n]);
        if (name_matches(plain, with_parameters, subject.name))
            g_array_append_val(subjects, subject);
    }
    guint real_count = subjects->len;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < profile->links->len; i++) {
        Subject subject = {.name = ((const Inlined *)profile->links->pdata[i])->name};
        if (g_hash_table_contains(numbers, subject.name))
            continue;
        bool is_wanted = name_matches(plain, with_parameters, subject.name);
        guint number = is_wanted ? g_array_append_val(subjects, subject)->len : 0;
        g_hash_table_insert(numbers, (char *)subject.name, GUINT_TO_POINTER(number));
    }
    if (subjects->len > real_count)
        add_inlined_costs(profile, numbers, subjects);
    g_array_sort_with_data(subjects, largest_first, &order);
    return subjects;
}

bool *subjects_mark_nodes(const Profile *profile, const GArray *subjects)
{
    bool *marks = g_new0(bool, profile->nodes->len);
    g_autoptr(GHashTable) inlined_names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = &g_array_index(subjects, Subject, i);
        if (subject->node)
            marks[subject->node->index] = true;
        else
            g_hash_table_add(inlined_names, (char *)subject->name);
    }
    for (guint n = 0; n < profile->nodes->len; n++) {
        const Node *node = profile->nodes->pdata[n];
        for (guint i = 0; !marks[n] && i < node->costs->len; i++)
            for (const Inlined *link = node_cost(node, i)->position.inlined; link;
                 link = link->outer)
                marks[n] |= g_hash_table_contains(inlined_names, link->name);
    }
    return marks;
}

bool subject_has(const Subject *subject, const Node *holder, Position position,
                 const Inlined **entry)
{
    *entry = NULL;
    if (subject->node)
        return subject->node == holder;
    for (const Inlined *link = position.inlined; link; link = link->outer)
        if (link->name == subject->name)
            *entry = link;
    return *entry;
}
