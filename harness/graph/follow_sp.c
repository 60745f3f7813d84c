#include "graph/follow_sp.h"

enum {
    /* A handler that makes the interrupted code call a function steps over the red zone first. */
    LARGEST_INJECTED_FRAME = 256,
    LARGEST_PUSHED_FRAME = 1 << 16 /* that a prologue makes for its caller; see RETURN_LEEWAY */
};

void follow_sp_forget_code(Graph *graph)
{
    __atomic_store_n(&graph->epoch, graph->epoch + 1, __ATOMIC_RELEASE);
}

void follow_sp_clear(SpShared *shared, Graph *graph)
{
    parked_clear(&shared->parked, graph->memory);
    map_clear(&graph->shortcuts, graph->memory, sizeof(Shortcut));
}

static Site site_at(const SpShared *shared, Tally *tally, uint64_t address)
{
    Site site = shared->find_site(address);
    tally_make_room(tally);
    return site;
}

/* Another stack can lie just below, so a call straight after a load of the stack pointer always
 * counts. */
static uint64_t reach_of(const Block *site)
{
    if (site->loads_sp)
        return 0;
    return site->function->traits & TRAIT_LOADS_SP ? LARGEST_PLAIN_FRAME : ANY_REACH;
}

/* Another thread may be reading the old shortcut, but only if it holds, and then nothing changes.
 */
static void remember(Graph *graph, Block *site, uint64_t target, Site to, uint32_t edge)
{
    if (to.function->id == FUNCTION_STUB || to.function->traits & TRAITS_WATCHED)
        return;
    uint64_t key = shortcut_key(site, target);
    Shortcut *way = map_get(&graph->shortcuts, key);
    if (way && way->site != site) /* two keys are equal, and the second goes without */
        return;
    if (way && way->epoch == graph->epoch) {
        way->edge = edge ? edge : way->edge;
        return;
    }
    bool is_new = !way;
    if (is_new)
        way = graph->memory->allocate(sizeof *way);
    way->target = target;
    way->function = to.function->id;
    way->edge = edge;
    way->is_entry = to.is_entry;
    way->reach = reach_of(site);
    way->site = site;
    way->code = NULL;
    __atomic_store_n(&way->epoch, graph->epoch, __ATOMIC_RELEASE);
    if (is_new)
        map_put(&graph->shortcuts, graph->memory, key, way);
    __atomic_store_n(&site->shortcut, way, __ATOMIC_RELEASE);
}

/* The first frame of a stack may have been entered in its middle, so its top is found by use. */
static void raise_root(Tally *tally, uint64_t sp)
{
    for (uint32_t i = 0; i < tally->stack.depth; i++)
        tally->stack.frames[i].sp = sp;
}

/* A jump within a function gives no event, so a call may be the first sign that it has landed. */
static void call(SpShared *shared, Tally *tally, Block *from, uint64_t target, Site to, uint64_t sp)
{
    if (!is_within_reach(tally, sp, ANY_REACH) &&
        !landing_in_frame(shared, tally, from->function->id, sp + 1, true) &&
        !tally_top(tally)->base)
        raise_root(tally, sp + 1);
    if (!is_within_reach(tally, sp, to.function->id == FUNCTION_STUB ? ANY_REACH : reach_of(from)))
        stack_note_switch(&tally->stack, tally->graph->memory, sp);
    remember(tally->graph, from, target, to,
             transfer_begin(tally, (Transfer){from, .sp = sp}, to.function->id));
}

/* Whether the newest call, or one of its tail calls, is of a function that can change stacks. */
static bool may_have_switched(const Tally *tally)
{
    for (uint32_t i = tally_top(tally)->base; i < tally->stack.depth; i++)
        if (graph_function(tally->graph, tally->stack.frames[i].function)->traits & TRAIT_LOADS_SP)
            return true;
    return false;
}

static void jump(SpShared *shared, Tally *tally, Block *from, Arrival to)
{
    const Frame *top = tally_top(tally);
    const Function *function = to.site.function;
    bool is_tail_call = to.sp == top->sp && (to.site.is_entry || function->id == FUNCTION_STUB);
    bool keeps_stack =
        is_tail_call ||
        (to.sp <= top->sp && (function->traits & TRAIT_COLD_PART || !may_have_switched(tally)));
    bool is_near = top->sp - to.sp <= LARGEST_PLAIN_FRAME ||
                   (!top->base && to.sp - top->sp <= LARGEST_PLAIN_FRAME);
    if (!keeps_stack && landing_anywhere(shared, tally, to))
        return;
    if (keeps_stack || is_near)
        remember(tally->graph, from, to.address, to.site, transfer_jump(tally, from, to.site));
    else
        landing_on_new_stack(shared, tally, to.site, to.sp);
}

static void return_to(SpShared *shared, Tally *tally, Block *from, uint64_t target, Site to,
                      uint64_t sp)
{
    const Stack *stack = &tally->stack;
    const Frame *top = tally_top(tally);
    if (top->base && top->return_address == target && may_return_at(top, sp)) {
        tally_pop_to(tally, top->base);
        return;
    }
    if (!top->base)
        tally_mark_end_of_root(tally);
    if (!top->base && stack->may_lack_callers)
        tally_note_guess(tally, top->function);
    Arrival arrival = {target, to, sp + sizeof(uintptr_t), false};
    if (!to.is_entry && landing_anywhere(shared, tally, arrival))
        return;
    if (top->base && top->return_address == target && top->sp - sp < LARGEST_PUSHED_FRAME) {
        tally_pop_to(tally, top->base);
        return;
    }
    uint64_t just_above = sp + 1;
    uint32_t depth = stack_depth_at(stack, just_above);
    const Frame *below = depth ? &stack->frames[depth - 1] : NULL;
    if (below && below->function == FUNCTION_SIGNAL && below->sp == just_above) {
        tally_pop_to(tally, depth); /* the handler returns, to the code that calls sigreturn */
        transfer_begin(tally, (Transfer){graph_block(tally->graph, BLOCK_SIGNAL), .sp = sp},
                       to.function->id);
    } else if (below && below->sp - just_above < LARGEST_RETURN &&
               (depth == stack->depth ? top->base : is_just_returned(stack, depth, just_above))) {
        tally_pop_to(tally, depth); /* a return that serves as a jump, as in a retpoline */
        if (!to.is_entry && to.function->id >= FIRST_FUNCTION &&
            !(to.function->traits & TRAIT_COLD_PART))
            tally_note_guess(tally, from->function->id);
        transfer_jump(tally, from, to);
    } else if (!to.is_entry || !landing_anywhere(shared, tally, arrival)) {
        landing_on_new_stack(shared, tally, to, arrival.sp);
    }
}

static void leave_stub(SpShared *shared, Tally *tally, Block *from, uint64_t target, uint64_t sp)
{
    Transfer pending = tally->stack.pending;
    if (from->flow == FLOW_RETURN && target == transfer_way_back(tally)) { /* it only read the pc */
        transfer_drop_pending(tally);
        if (pending.site && pending.is_tail)
            return_to(shared, tally, pending.site, target, site_at(shared, tally, target), sp);
        return;
    }
    Site to = site_at(shared, tally, target);
    uint32_t function = to.function->id;
    if (function != FUNCTION_STUB && pending.site)
        remember(tally->graph, pending.site, target, to, transfer_complete(tally, function));
    else if (function != FUNCTION_STUB)
        transfer_enter_uncalled(tally, function, sp);
}

void follow_sp_transfer(SpShared *shared, Tally *tally, Block *from, uint64_t target, uint64_t sp)
{
    if (block_is_stub(from)) {
        leave_stub(shared, tally, from, target, sp);
        return;
    }
    Site to = site_at(shared, tally, target);
    if (transfer_leave_trampoline(tally, from, to.function->id))
        return;
    if (from->flow == FLOW_CALL || from->flow == FLOW_INDIRECT_CALL)
        call(shared, tally, from, target, to, sp);
    else if (from->flow == FLOW_RETURN)
        return_to(shared, tally, from, target, to, sp);
    else if (from->flow != FLOW_INDIRECT_JUMP)
        remember(tally->graph, from, target, to, transfer_jump(tally, from, to));
    else if (to.function != from->function || to.is_entry)
        jump(shared, tally, from, (Arrival){target, to, sp, true});
}

void follow_sp_interrupt(SpShared *shared, Tally *tally, uint64_t sp)
{
    if (tally->stack.depth)
        parked_add(&shared->parked, tally->graph->memory, sp, tally_suspend(tally), true);
    tally->stack.interrupted_sp = sp;
    tally_collect(tally, tally->graph->collects_at_start);
}

void follow_sp_enter_handler(SpShared *shared, Tally *tally, uint64_t address, uint64_t sp)
{
    uint32_t handler = site_at(shared, tally, address).function->id;
    uint64_t interrupted_sp = tally->stack.interrupted_sp;
    tally_drop_stack(tally);
    transfer_enter_handler(tally, handler, sp);
    tally->stack.interrupted_sp = interrupted_sp;
}

static Parked *interrupted_at(const SpShared *shared, uint64_t sp)
{
    Place *place = parked_at_or_below(shared->parked, sp);
    return place && place->sp == sp && place->parked->by_signal ? place->parked : NULL;
}

/* A handler has pushed a return address and set the pc, as Go's does to preempt a goroutine. */
static void enter_injected_call(const SpShared *shared, Tally *tally, uint32_t function,
                                uint64_t sp)
{
    transfer_drop_pending(tally);
    if (!is_within_reach(tally, sp, ANY_REACH))
        stack_note_switch(&tally->stack, tally->graph->memory, sp);
    tally_push(tally, (Transfer){.sp = sp}, function, tally_edge(tally, NO_SITE, function));
    shared->read_word(sp, &tally_top(tally)->return_address);
}

void follow_sp_arrive(SpShared *shared, Tally *tally, uint64_t address, uint64_t sp)
{
    Site site = site_at(shared, tally, address);
    uint32_t function = site.function->id;
    uint64_t interrupted_sp = tally->stack.interrupted_sp;
    bool is_injected = site.is_entry && interrupted_sp - sp - 1 < LARGEST_INJECTED_FRAME;
    tally_drop_stack(tally);
    Parked *parked = interrupted_at(shared, is_injected ? interrupted_sp : sp);
    if (!parked) {
        if (!landing_in_frame(shared, tally, function, sp, false))
            landing_on_new_stack(shared, tally, site, sp);
        return;
    }
    landing_resume(shared, tally, parked, false);
    if (is_injected) {
        enter_injected_call(shared, tally, function, sp);
    } else if (function != FUNCTION_STUB && !tally->newest[function]) {
        transfer_drop_pending(tally); /* the handler has changed the place that it returns to */
        transfer_enter_uncalled(tally, function, sp);
    }
}

void follow_sp_lose_track(SpShared *shared, Tally *tally)
{
    parked_clear(&shared->parked, tally->graph->memory);
    tally_drop_stack(tally);
    if (tally->has_toggles) /* no toggling function is open any longer */
        tally_collect(tally, tally->graph->collects_at_start);
}
