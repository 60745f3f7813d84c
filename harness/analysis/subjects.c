#include "analysis/subjects.h"

#include "analysis/inlined_costs.h"
#include "names/demangle.h"
#include "names/short_name.h"
#include "util/text.h"

enum {
    LONGEST_LAST_PART = 1000 /* keeps the time linear in the length of a name */
};

/* How well a name fits a glob. Only the names that fit best are chosen. */
typedef enum {
    FIT_NONE,
    FIT_LAST_PART, /* without its namespace, class or package */
    FIT_WHOLE
} Fit;

typedef struct {
    char *plain, *with_parameters;
    GRegex *variant; /* such as __strcmp_avx2, which glibc runs when a program calls strcmp */
} Glob;

static Glob glob_new(const char *text)
{
    /* A name may be pasted from a table, where it is shortened. */
    GString *glob = g_string_new(text);
    g_string_replace(glob, "...", "*", 0);
    char *longer = g_strconcat(glob->str, "(*", NULL);
    return (Glob){g_string_free(glob, FALSE), longer,
                  g_regex_new("^__(?:ieee754_)?(\\w+?)_(?:s?sse|avx|evex|erms|fma|ia32|generic|"
                              "aarch64|asimd|sve|neon|power|ppc)",
                              G_REGEX_RAW, 0, NULL)};
}

static void glob_clear(Glob *glob)
{
    g_free(glob->plain);
    g_free(glob->with_parameters);
    g_regex_unref(glob->variant);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Glob, glob_clear)

static char *name_in_source(const Glob *glob, const char *name)
{
    g_autoptr(GMatchInfo) variant = NULL;
    return g_regex_match(glob->variant, name, 0, &variant) ? g_match_info_fetch(variant, 1)
                                                           : short_name_bare(name);
}

static Fit fit_of(const Glob *glob, const char *name)
{
    g_autofree char *lasting = demangle_lasting_name(name);
    g_autofree char *bare = name_in_source(glob, lasting);
    if (text_matches(glob->plain, name) || text_matches(glob->plain, lasting) ||
        text_matches(glob->with_parameters, lasting) || text_matches(glob->plain, bare))
        return FIT_WHOLE;
    const char *tail = bare + strlen(bare) - MIN(strlen(bare), LONGEST_LAST_PART);
    for (const char *at = strpbrk(tail, ":./"); at; at = strpbrk(at + 1, ":./"))
        if (text_matches(glob->plain, at + 1))
            return FIT_LAST_PART;
    return FIT_NONE;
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

static GArray *find_fitting(const Profile *profile, const Glob *glob, Fit least)
{
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(Subject));
    for (guint n = 0; n < profile->nodes->len; n++) {
        Subject subject = subject_of_node(profile->nodes->pdata[n]);
        if (fit_of(glob, subject.name) >= least)
            g_array_append_val(subjects, subject);
    }
    guint real_count = subjects->len;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < profile->links->len; i++) {
        Subject subject = {.name = ((const Inlined *)profile->links->pdata[i])->name};
        if (g_hash_table_contains(numbers, subject.name))
            continue;
        bool is_wanted = fit_of(glob, subject.name) >= least;
        guint number = is_wanted ? g_array_append_val(subjects, subject)->len : 0;
        g_hash_table_insert(numbers, (char *)subject.name, GUINT_TO_POINTER(number));
    }
    if (subjects->len > real_count)
        add_inlined_costs(profile, numbers, subjects);
    return subjects;
}

GArray *subjects_find(const Profile *profile, const char *glob, Order order)
{
    g_auto(Glob) patterns = glob_new(glob);
    GArray *subjects = find_fitting(profile, &patterns, FIT_WHOLE);
    if (!subjects->len) {
        g_array_unref(subjects);
        subjects = find_fitting(profile, &patterns, FIT_LAST_PART);
    }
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
