/*
 * The linker may be stripped, so a function gets its part from the call that first reached it.
 * Edges are numbered in the order of their first use. The linker's entry point first calls its
 * start-up, and then the function that runs constructors.
 */
#include "engine/load_calls.h"

typedef enum {
    PART_UNREACHED,
    PART_OTHER,
    PART_INITIALISER, /* in the linker: its calls out of the linker are constructors */
    PART_CONSTRUCTOR, /* or it first ran within one, of an object that dlopen loaded */
    PART_TRAMPOLINE,
    PART_BINDER /* called by a trampoline */
} FunctionPart;

typedef struct {
    FunctionPart part;
    bool is_linkers, is_entry_point, is_dlopen;
    Load *load; /* of its object, or NULL */
} Role;

typedef struct {
    EdgeCounts all;
    uint64_t late; /* the inclusive cost after the entry point */
} EdgeSum;

static EdgeRecord edge_at(const Task *task, guint edge)
{
    return g_array_index(task->graph.edges, EdgeRecord, edge);
}

static uint32_t caller_of(const Task *task, EdgeRecord edge)
{
    return g_array_index(task->graph.blocks, BlockRecord, edge.site).function;
}

static Role *describe_functions(const Loading *loading, GHashTable *indexes, const Task *task)
{
    Role *roles = g_new0(Role, task->graph.functions->len);
    for (guint function = FIRST_FUNCTION, range; function < task->graph.functions->len;
         function++) {
        const KnownObject *object = task_object_of(task, function, &range);
        if (!object)
            continue;
        Role *role = &roles[function];
        uint64_t start = g_array_index(object->ranges, FunctionRange, range).start;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(indexes, object->file->path));
        role->load = number ? loading_at(loading, number - 1) : NULL;
        role->is_linkers = object == task->linker;
        role->is_entry_point = number == 1 && start == functions_entry_point(object->file);
        for (guint i = 0; i < object->trampolines->len; i++)
            if (g_array_index(object->trampolines, uint64_t, i) == start)
                role->part = PART_TRAMPOLINE;
    }
    return roles;
}

static bool calls_constructor(const Role *caller, const Role *callee)
{
    return caller->part == PART_INITIALISER && !callee->is_linkers && !callee->is_entry_point &&
           callee->load;
}

static FunctionPart part_from(const Role *caller, const Role *callee)
{
    if (callee->is_linkers)
        return caller->part == PART_TRAMPOLINE    ? PART_BINDER
               : caller->part == PART_INITIALISER ? PART_INITIALISER
                                                  : PART_OTHER;
    return caller->part == PART_CONSTRUCTOR ||
                   (calls_constructor(caller, callee) && callee->load->kind >= LOAD_OPENED)
               ? PART_CONSTRUCTOR
               : PART_OTHER;
}

static void assign_parts(Role *roles, const Task *task)
{
    bool is_first = true;
    for (guint i = FIRST_EDGE; i < task->graph.edges->len; i++) {
        EdgeRecord edge = edge_at(task, i);
        Role *caller = &roles[caller_of(task, edge)], *callee = &roles[edge.callee];
        if (edge.site == NO_SITE || callee->part)
            continue;
        callee->part = part_from(caller, callee);
        if (is_first && caller->is_linkers)
            caller->part = PART_INITIALISER;
        is_first = false;
    }
}

static EdgeSum *sum_edges(const Task *task, Counts *const *all, Counts *const *early, guint count)
{
    EdgeSum *sums = g_new0(EdgeSum, task->graph.edges->len);
    for (guint t = 0; t < count; t++) {
        for (guint i = 0; i < all[t]->calls->len; i++) {
            const Calls *calls = &g_array_index(all[t]->calls, Calls, i);
            EdgeSum *sum = &sums[calls->edge];
            sum->all.inclusive += calls->counts.inclusive;
            sum->all.stub_cost += calls->counts.stub_cost;
            sum->late += calls->counts.inclusive;
        }
        for (guint i = 0; early[t] && i < early[t]->calls->len; i++) {
            const Calls *calls = &g_array_index(early[t]->calls, Calls, i);
            sums[calls->edge].late -= MIN(calls->counts.inclusive, sums[calls->edge].late);
        }
    }
    return sums;
}

/* A site that has called a trampoline has an edge to the function that it bound, too. */
static void add_own_calls(const Role *roles, const EdgeSum *sums, const Task *task)
{
    g_autoptr(GHashTable) binds = g_hash_table_new(NULL, NULL); /* by site */
    for (guint i = FIRST_EDGE; i < task->graph.edges->len; i++)
        if (roles[edge_at(task, i).callee].part == PART_TRAMPOLINE)
            g_hash_table_insert(binds, GUINT_TO_POINTER(edge_at(task, i).site), (void *)&sums[i]);
    for (guint i = FIRST_EDGE; i < task->graph.edges->len; i++) {
        EdgeRecord edge = edge_at(task, i);
        Load *load = roles[edge.callee].load;
        if (!load || load != roles[caller_of(task, edge)].load)
            continue;
        const EdgeSum *bind = g_hash_table_lookup(binds, GUINT_TO_POINTER(edge.site));
        g_hash_table_remove(binds, GUINT_TO_POINTER(edge.site));
        load->costs.own_plt +=
            sums[i].all.stub_cost + (bind ? bind->all.inclusive + bind->all.stub_cost : 0);
    }
}

void load_calls_add(Loading *loading, GHashTable *indexes, const Task *task,
                    const LinkerFunctions *functions, Counts *const *all, Counts *const *early,
                    guint count)
{
    g_autofree Role *roles = describe_functions(loading, indexes, task);
    g_autofree EdgeSum *sums = sum_edges(task, all, early, count);
    assign_parts(roles, task);
    for (guint i = FIRST_EDGE; i < task->graph.edges->len; i++)
        if (g_hash_table_contains(functions->dlopen_edges, GUINT_TO_POINTER(i)))
            roles[edge_at(task, i).callee].is_dlopen = true;
    for (guint i = FIRST_EDGE; i < task->graph.edges->len; i++) {
        EdgeRecord edge = edge_at(task, i);
        const Role *caller = &roles[caller_of(task, edge)], *callee = &roles[edge.callee];
        uint64_t cost = sums[i].all.inclusive;
        if (edge.site == NO_SITE || edge.callee < FIRST_FUNCTION)
            continue;
        if (calls_constructor(caller, callee))
            callee->load->costs.constructors += cost;
        if (callee->part == PART_TRAMPOLINE && caller->part != PART_CONSTRUCTOR && caller->load)
            caller->load->costs.late_binding += sums[i].late;
        if (edge.callee == functions->lookup && caller->part == PART_BINDER)
            loading->costs.bind_lookups += cost;
        loading->costs.relocation += edge.callee == functions->relocator ? cost : 0;
        loading->costs.dlopen += callee->is_dlopen ? sums[i].late : 0;
    }
    add_own_calls(roles, sums, task);
}
