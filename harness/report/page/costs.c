#include "report/page/costs.h"

#include "analysis/annotation.h"
#include "analysis/details.h"
#include "analysis/flame.h"

enum {
    MOST_FUNCTIONS = 50000,
    MOST_CALLS = 100000,
    MOST_LINES = 100000,
    MOST_FRAMES = 150000,
    /* Of each profile. The lines and callees of each take a pass over all its holders. */
    MOST_DETAILED_INLINED = 1000
};

/* One profile while it is being added. */
typedef struct {
    PageCosts *costs;
    const Profile *profile;
    guint view;
    const Node *const *namesakes;
    guint *numbers; /* by node's index */
    OwnCode *own;
} Adding;

/* An inlined function, in all its places within one object. */
typedef struct {
    Subject subject;
    guint number;
    GPtrArray *holders;
} InlinedFunction;

typedef struct {
    guint parent, function;
} Stack;

static guint hash_stack(const void *key)
{
    const Stack *stack = key;
    return stack->parent * 2654435761U + stack->function;
}

static gboolean same_stack(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(Stack)) == 0;
}

static guint number_stack(GHashTable *stacks, Stack stack)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(stacks, &stack));
    if (!number) {
        number = g_hash_table_size(stacks) + 1;
        g_hash_table_insert(stacks, g_memdup2(&stack, sizeof stack), GUINT_TO_POINTER(number));
    }
    return number;
}

PageCosts page_costs_new(bool holds_source)
{
    return (PageCosts){.functions = page_functions_new(),
                       .sources = page_sources_new(holds_source),
                       .stacks = g_hash_table_new_full(hash_stack, same_stack, g_free, NULL),
                       .tables = {[PAGE_FUNCTIONS] = page_rows_new(MOST_FUNCTIONS),
                                  [PAGE_CALLS] = page_rows_new(MOST_CALLS),
                                  [PAGE_LINES] = page_rows_new(MOST_LINES),
                                  [PAGE_FRAMES] = page_rows_new(MOST_FRAMES)}};
}

void page_costs_clear(PageCosts *costs)
{
    page_functions_free(costs->functions);
    page_sources_free(costs->sources);
    g_hash_table_unref(costs->stacks);
    for (PageTable table = 0; table < PAGE_TABLES; table++)
        page_rows_clear(&costs->tables[table]);
}

static void add_row(const Adding *adding, PageTable table, PageRow row)
{
    row.view = adding->view;
    page_rows_add(&adding->costs->tables[table], row);
}

static guint number_inlined(const Adding *adding, const Node *holder, const char *name)
{
    return page_functions_number(adding->costs->functions, adding->namesakes[holder->index], name);
}

static void add_call(const Adding *adding, guint caller, const CallEdge *edge)
{
    add_row(adding, PAGE_CALLS,
            (PageRow){.inclusive = edge->inclusive,
                      .calls = edge->calls,
                      .function = caller,
                      .callee = adding->numbers[edge->callee->index]});
}

static void add_lines(const Adding *adding, const Profile *searched, const Subject *subject,
                      guint number)
{
    g_autoptr(GArray) lines = annotation_of_subject(adding->own, searched, subject);
    for (guint i = 0; i < lines->len; i++) {
        const AnnotatedLine *line = &g_array_index(lines, AnnotatedLine, i);
        add_row(adding, PAGE_LINES,
                (PageRow){.inclusive = line->inclusive,
                          .self = line->self,
                          .calls = line->calls,
                          .function = number,
                          .callee = line->callee ? adding->numbers[line->callee->index] : 0,
                          .place = (guint)line->line,
                          .within = page_sources_number(adding->costs->sources, adding->profile,
                                                        adding->view, line->file, line->line)});
    }
}

static void add_real_functions(const Adding *adding)
{
    const GPtrArray *nodes = adding->profile->nodes;
    /* Clones can be shown as one function. A call from one to another must not count twice. */
    g_autofree CallEdge *from_clones = g_new0(CallEdge, nodes->len);
    g_autoptr(GArray) edges = edges_of_profile(adding->profile);
    for (guint i = 0; i < edges->len; i++) {
        const CallEdge *edge = &g_array_index(edges, CallEdge, i);
        guint caller = adding->numbers[edge->caller->index], callee = edge->callee->index;
        if (edge->caller == edge->callee || caller != adding->numbers[callee]) {
            add_call(adding, caller, edge);
        } else {
            from_clones[callee].inclusive += edge->inclusive;
            from_clones[callee].calls += edge->calls;
        }
    }
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        const CallEdge *twice = &from_clones[node->index];
        Subject subject = subject_of_node(node);
        add_row(adding, PAGE_FUNCTIONS,
                (PageRow){.inclusive = node->inclusive - MIN(twice->inclusive, node->inclusive),
                          .self = node->self,
                          .calls = node->calls - MIN(twice->calls, node->calls),
                          .function = adding->numbers[node->index]});
        add_lines(adding, adding->profile, &subject, adding->numbers[node->index]);
    }
}

static void free_inlined(void *data)
{
    InlinedFunction *function = data;
    g_ptr_array_unref(function->holders);
    g_free(function);
}

static int dearest_inlined_first(const void *left, const void *right)
{
    const InlinedFunction *a = *(void *const *)left, *b = *(void *const *)right;
    return COMPARE(b->subject.inclusive, a->subject.inclusive);
}

/* Adds a row of calls for each holder, and returns the InlinedFunctions, the dearest first. */
static GPtrArray *add_holders(const Adding *adding)
{
    GPtrArray *functions = g_ptr_array_new_with_free_func(free_inlined);
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    for (guint n = 0; n < adding->profile->nodes->len; n++) {
        Node *holder = adding->profile->nodes->pdata[n];
        g_autoptr(GArray) costs = inlined_costs_of(adding->own, holder);
        for (guint i = 0; i < costs->len; i++) {
            const InlinedCost *cost = &g_array_index(costs, InlinedCost, i);
            guint number = number_inlined(adding, holder, cost->name);
            InlinedFunction *function = g_hash_table_lookup(by_number, GUINT_TO_POINTER(number));
            if (!function) {
                function = g_new(InlinedFunction, 1);
                *function = (InlinedFunction){{.name = cost->name}, number, g_ptr_array_new()};
                g_hash_table_insert(by_number, GUINT_TO_POINTER(number), function);
                g_ptr_array_add(functions, function);
            }
            Subject *sum = &function->subject;
            sum->self += cost->self;
            sum->inclusive = MIN(cost_sum(sum->inclusive, cost->inclusive), adding->profile->total);
            g_ptr_array_add(function->holders, holder);
            add_row(adding, PAGE_CALLS,
                    (PageRow){.inclusive = cost->inclusive,
                              .function = adding->numbers[holder->index],
                              .callee = number});
        }
    }
    g_ptr_array_sort(functions, dearest_inlined_first);
    return functions;
}

static void add_inlined_functions(const Adding *adding)
{
    g_autoptr(GPtrArray) functions = add_holders(adding);
    for (guint n = 0; n < functions->len; n++) {
        const InlinedFunction *function = functions->pdata[n];
        add_row(adding, PAGE_FUNCTIONS,
                (PageRow){.inclusive = function->subject.inclusive,
                          .self = function->subject.self,
                          .function = function->number});
        if (n >= MOST_DETAILED_INLINED)
            continue;
        Profile only_holders = *adding->profile;
        only_holders.nodes = function->holders;
        add_lines(adding, &only_holders, &function->subject, function->number);
        g_auto(Details) details = details_of(adding->own, &only_holders, &function->subject);
        for (guint i = 0; i < details.callees->len; i++)
            add_call(adding, function->number, &g_array_index(details.callees, CallEdge, i));
    }
}

static void add_frames(const Adding *adding)
{
    g_auto(Flame) flame = flame_make(adding->profile);
    g_autofree guint *numbers = g_new0(guint, flame.frames->len);
    for (guint i = 0; i < flame.frames->len; i++) {
        const FlameFrame *frame = flame.frames->pdata[i];
        if (!frame->inclusive)
            continue;
        Stack stack = {frame->parent ? numbers[frame->parent->index] : 0,
                       frame->is_inlined ? number_inlined(adding, frame->node, frame->name)
                                         : adding->numbers[frame->node->index]};
        numbers[i] = number_stack(adding->costs->stacks, stack);
        add_row(adding, PAGE_FRAMES,
                (PageRow){.inclusive = frame->inclusive,
                          .self = frame->self,
                          .calls = frame->calls,
                          .function = stack.function,
                          .place = numbers[i],
                          .within = stack.parent});
    }
}

void page_costs_add(PageCosts *costs, const Profile *profile, guint view,
                    const Node *const *namesakes)
{
    g_autoptr(OwnCode) own = own_code_new();
    g_autofree guint *numbers = g_new(guint, profile->nodes->len);
    for (guint i = 0; i < profile->nodes->len; i++)
        numbers[i] = page_functions_number(costs->functions, namesakes[i], NULL);
    Adding adding = {costs, profile, view, namesakes, numbers, own};
    add_real_functions(&adding);
    add_inlined_functions(&adding);
    add_frames(&adding);
}
