/*
 * The changes in self cost add up to the whole change. Each starts as the blame of its function,
 * and moves up to a caller as far as that caller's calls account for it. Say that layout now copies
 * a string: malloc costs more, but only by what layout's new calls cost, so layout gets the blame.
 * A slower hash function keeps its own, since nobody calls it more often than before.
 *
 * 1. Callers first, each edge gets a claim: the part of its change that is due to the number of
 *    calls, or that the callers above have claimed already.
 * 2. Callees first, blame moves up the edges, within those claims.
 * 3. The inner calls of a recursion have no cost to claim by, so there blame follows the counts.
 */
#include "analysis/causes.h"

#include "analysis/cycles.h"
#include "analysis/inlined_cause.h"

#include <math.h>

enum {
    SWEEPS = 8,  /* one would do without cycles */
    ROUNDS = 100 /* of step 3 */
};
static const double least_cause = 0.01, least_callee = 0.2;

typedef struct Link Link;

typedef struct {
    const Match *match;
    Link *callers, *callees;
    double calls[SIDES]; /* from other functions */
    double inclusive[SIDES];
    double blame, moving;
} Suspect;

/* All the calls from one function to another. */
struct Link {
    Suspect *caller, *callee;
    Link *next_caller, *next_callee; /* of the same callee, and of the same caller */
    uint64_t calls[SIDES];
    double cost[SIDES];
    double claim, passed;
};

/* What call_worth needs to know. */
typedef struct {
    const Matching *matching;
    GHashTable *links;
    Suspect *suspects, *accused;
} Trial;

static double change_of(const double values[SIDES])
{
    return values[SIDE_NEW] - values[SIDE_OLD];
}

static double count_change(const uint64_t counts[SIDES])
{
    return counts[SIDE_NEW] >= counts[SIDE_OLD] ? (double)(counts[SIDE_NEW] - counts[SIDE_OLD])
                                                : -(double)(counts[SIDE_OLD] - counts[SIDE_NEW]);
}

/* part / whole, kept between 0 and 1. */
static double fraction(double part, double whole)
{
    return whole == 0 ? 0 : CLAMP(part / whole, 0, 1);
}

static guint hash_link(const void *key)
{
    const Link *link = key;
    return g_direct_hash(link->caller) * 65599 + g_direct_hash(link->callee);
}

static gboolean same_link(const void *left, const void *right)
{
    const Link *a = left, *b = right;
    return a->caller == b->caller && a->callee == b->callee;
}

static Link *find_link(GHashTable *links, Suspect *caller, Suspect *callee)
{
    Link key = {caller, callee, .next_caller = callee->callers, .next_callee = caller->callees};
    Link *link = g_hash_table_lookup(links, &key);
    if (!link) {
        link = caller->callees = callee->callers = g_memdup2(&key, sizeof key);
        g_hash_table_add(links, link);
    }
    return link;
}

/* Also appends to `order` the suspects that it lacks, callers first. */
static void add_side(const Matching *matching, Side side, Suspect *suspects, GHashTable *links,
                     GPtrArray *order)
{
    g_autoptr(GPtrArray) nodes = cycles_callers_first(matching->profiles[side]);
    const guint *match_of = matching->match_of[side];
    for (guint n = 0; n < nodes->len; n++) {
        const Node *node = nodes->pdata[n];
        Suspect *caller = &suspects[match_of[node->index]];
        if (!caller->match) {
            caller->match = &g_array_index(matching->matches, Match, match_of[node->index]);
            caller->blame = count_change(caller->match->self);
            g_ptr_array_add(order, caller);
        }
        caller->inclusive[side] = MAX(caller->inclusive[side], (double)node->inclusive);
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *call = node_cost(node, i);
            Suspect *callee = call->callee ? &suspects[match_of[call->callee->index]] : caller;
            if (callee == caller)
                continue;
            Link *link = find_link(links, caller, callee);
            link->calls[side] += call->calls;
            link->cost[side] += (double)call->cost;
            callee->calls[side] += (double)call->calls;
        }
    }
}

/*
 * The calls that came or went, at the mean cost of a call. The more the count changed, the less the
 * two means can be compared: once it has doubled or halved, it accounts for the whole change.
 */
static double due_to_count(const Link *link)
{
    double added = count_change(link->calls);
    if (added == 0)
        return 0;
    Side larger = added > 0 ? SIDE_NEW : SIDE_OLD;
    double growth = added / (double)link->calls[larger], due = growth * link->cost[larger];
    return due + (change_of(link->cost) - due) * MIN(2 * fabs(growth), 1);
}

/* What the callers have claimed of a function's change is not left for its callees to explain. */
static void claim_calls(const Suspect *suspect)
{
    double claimed = 0, open = 0;
    for (const Link *link = suspect->callers; link; link = link->next_caller)
        claimed += link->claim;
    for (const Link *link = suspect->callees; link; link = link->next_callee)
        open += change_of(link->cost) - due_to_count(link);
    double unclaimed = change_of(suspect->inclusive) - claimed;
    double taken = MIN(1 - fraction(unclaimed, open), fraction(fabs(claimed), fabs(open)));
    for (Link *link = suspect->callees; link; link = link->next_callee) {
        double due = due_to_count(link);
        link->claim = due + (change_of(link->cost) - due) * taken;
    }
}

/* Nobody edits the standard library, so any change in it is due to how it was called. */
static void claim_library_calls(const GPtrArray *order)
{
    g_autoptr(OwnCode) own = own_code_new();
    for (guint i = 0; i < order->len; i++) {
        const Suspect *suspect = order->pdata[i];
        if (own_code_is_library_function(own, match_node(suspect->match)))
            for (Link *link = suspect->callers; link; link = link->next_caller)
                link->claim = change_of(link->cost);
    }
}

static void pass_blame(Suspect *suspect)
{
    double rises = 0, falls = 0, held = suspect->blame;
    for (const Link *link = suspect->callers; link; link = link->next_caller) {
        *(link->claim > 0 ? &rises : &falls) += link->claim;
        held += link->passed;
    }
    /* The callers cannot take more than there is. */
    double net = rises + falls, excess = net - net * fraction(held, net);
    double kept = 1 - fraction(excess, net > 0 ? rises : falls);
    for (Link *link = suspect->callers; link; link = link->next_caller) {
        double passed = (link->claim > 0) == (net > 0) ? link->claim * kept : link->claim;
        link->caller->blame += passed - link->passed;
        suspect->blame -= passed - link->passed;
        link->passed = passed;
    }
}

/* The share of the change in a caller's count of calls that follows from its own count. */
static double inherited_share(const Link *link)
{
    const double *calls = link->caller->calls;
    if (calls[SIDE_OLD] == 0 || calls[SIDE_NEW] == 0)
        return change_of(calls) != 0;
    double expected = (double)link->calls[SIDE_OLD] * change_of(calls) / calls[SIDE_OLD];
    return fraction(expected, count_change(link->calls));
}

static bool is_inner(const Link *link)
{
    return link->cost[SIDE_OLD] == 0 && link->cost[SIDE_NEW] == 0;
}

static void start_moving(Suspect *suspect)
{
    double added = 0;
    for (const Link *link = suspect->callers; link; link = link->next_caller)
        added += is_inner(link) ? count_change(link->calls) : 0;
    if (suspect->calls[SIDE_OLD] > 0)
        suspect->moving = suspect->blame *
                          fraction(suspect->inclusive[SIDE_OLD] * added / suspect->calls[SIDE_OLD],
                                   change_of(suspect->inclusive));
}

static void move_by_counts(Suspect *suspect)
{
    double moving = suspect->moving, added = 0;
    suspect->moving = 0;
    if (fabs(moving) < 1)
        return;
    for (const Link *link = suspect->callers; link; link = link->next_caller)
        added += MAX(count_change(link->calls) * moving, 0);
    for (Link *link = suspect->callers; link; link = link->next_caller) {
        double share = moving * fraction(count_change(link->calls) * moving, added);
        double onward = share * inherited_share(link);
        suspect->blame -= share;
        link->caller->blame += share;
        link->caller->moving += onward;
        link->passed += share - onward;
    }
}

static void settle_blame(const GPtrArray *order)
{
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (guint i = 0; i < order->len; i++)
            claim_calls(order->pdata[i]);
    claim_library_calls(order);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (guint i = order->len; i-- > 0;)
            pass_blame(order->pdata[i]);
    for (guint i = 0; i < order->len; i++)
        start_moving(order->pdata[i]);
    for (int round = 0; round < ROUNDS; round++)
        for (guint i = order->len; i-- > 0;)
            move_by_counts(order->pdata[i]);
}

/* The blame that a link passed is shared among its call sites, as they changed. */
static double call_worth(const Cost *call, Side side, const void *user)
{
    const Trial *trial = user;
    Link key = {.caller = trial->accused,
                .callee = &trial->suspects[trial->matching->match_of[side][call->callee->index]]};
    const Link *link = g_hash_table_lookup(trial->links, &key);
    if (link && change_of(link->cost) != 0)
        return link->passed * (double)call->cost / change_of(link->cost);
    return link && count_change(link->calls) != 0
               ? link->passed * (double)call->calls / count_change(link->calls)
               : 0;
}

static int64_t whole_number(double value)
{
    int64_t size = (int64_t)MIN(cost_rounded(fabs(value)), INT64_MAX);
    return value < 0 ? -size : size;
}

static Cause describe(OwnCode *own, const Trial *trial)
{
    const Suspect *suspect = trial->accused;
    InlinedCause inner = inlined_cause_find(own, suspect->match, suspect->blame, call_worth, trial);
    double blame = suspect->blame;
    if (inner.node)
        suspect = &trial->suspects[trial->matching->match_of[SIDE_NEW][inner.node->index]];
    Cause cause = {.node = match_node(suspect->match),
                   .change = whole_number(blame),
                   .self_change = whole_number(count_change(suspect->match->self)),
                   .inlined = inner.inlined};
    double most = least_callee;
    for (const Link *link = inner.node ? NULL : suspect->callees; link; link = link->next_callee) {
        if (link->passed / suspect->blame < most)
            continue;
        most = link->passed / suspect->blame;
        cause.callee = match_node(link->callee->match);
        memcpy(cause.calls, link->calls, sizeof cause.calls);
    }
    return cause;
}

static int largest_first(const void *left, const void *right)
{
    const Cause *a = left, *b = right;
    int order = COMPARE(ABS(b->change), ABS(a->change));
    return order ? order : COMPARE(b->change, a->change);
}

/* One function can be found from several of its callers. */
static void add_cause(GArray *causes, GHashTable *numbers, Cause cause)
{
    guint number = cause.inlined ? 0 : GPOINTER_TO_UINT(g_hash_table_lookup(numbers, cause.node));
    if (number) {
        int64_t *change = &g_array_index(causes, Cause, number - 1).change;
        *change = whole_number((double)*change + (double)cause.change);
        return;
    }
    g_array_append_val(causes, cause);
    if (!cause.inlined)
        g_hash_table_insert(numbers, (Node *)cause.node, GUINT_TO_POINTER(causes->len));
}

GArray *causes_find(const Matching *matching)
{
    g_autofree Suspect *suspects = g_new0(Suspect, matching->matches->len);
    g_autoptr(GHashTable) links = g_hash_table_new_full(hash_link, same_link, g_free, NULL);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    add_side(matching, SIDE_NEW, suspects, links, order);
    add_side(matching, SIDE_OLD, suspects, links, order);
    settle_blame(order);

    double least = 0.5;
    for (guint i = 0; i < order->len; i++)
        least = MAX(least, fabs(suspects[i].blame) * least_cause);
    g_autoptr(OwnCode) own = own_code_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    GArray *causes = g_array_new(FALSE, FALSE, sizeof(Cause));
    for (guint i = 0; i < order->len; i++) {
        Trial trial = {matching, links, suspects, order->pdata[i]};
        if (fabs(trial.accused->blame) >= least)
            add_cause(causes, numbers, describe(own, &trial));
    }
    g_array_sort(causes, largest_first);
    return causes;
}
