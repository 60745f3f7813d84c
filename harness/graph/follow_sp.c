#include "graph/follow_sp.h"

enum {
    /* A jump that moves no further from its frame stays on its stack, though nothing there fits. */
    LARGEST_PLAIN_FRAME = 2048,
    /* The return address, and perhaps the arguments that a return takes away with it. */
    LARGEST_RETURN = 16,
    /* Dead stacks can lie between a parked one and the place where a jump lands in it. */
    MOST_PARKED_TRIED = 16
};

void follow_sp_use(SpFollower *follower, Tally *tally)
{
    follower->tally = tally;
    follower->epoch++;
}

void follow_sp_forget_code(SpFollower *follower)
{
    __builtin_memset(follower->known, 0, sizeof follower->known);
    follower->epoch++;
}

static Site site_at(SpFollower *follower, uint64_t address)
{
    size_t slot = map_hash(address) % KNOWN_SITES;
    if (follower->known[slot].address != address || !follower->known[slot].site.function) {
        follower->known[slot].address = address;
        follower->known[slot].site = follower->find_site(address);
        tally_make_room(follower->tally);
    }
    return follower->known[slot].site;
}

/* The first frame in a range with no leap that lies below `sp`; or `high`. */
static uint32_t first_below(const Stack *stack, uint32_t low, uint32_t high, uint64_t sp)
{
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (stack->frames[middle].sp >= sp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* How many frames are still open when the stack pointer is `sp`: up to the nearest above it. */
static uint32_t depth_at(const Stack *stack, uint64_t sp)
{
    uint32_t best = 0;
    for (uint32_t i = 0, low = 0, high; low < stack->depth; i++, low = high) {
        bool has_leap = i < stack->leap_count && stack->leaps[i] < stack->depth;
        high = has_leap ? stack->leaps[i] : stack->depth;
        uint32_t depth = first_below(stack, low, high, sp);
        if (depth > low && (!best || stack->frames[depth - 1].sp <= stack->frames[best - 1].sp))
            best = depth;
    }
    return best;
}

/* The next frame will lie above its caller's. False if there is no room to note that. */
static bool note_leap(Stack *stack)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stack->leap_count; i++) {
        uint32_t leap = stack->leaps[i];
        if (leap < stack->depth && stack->frames[leap].sp > stack->frames[leap - 1].sp)
            stack->leaps[kept++] = leap;
    }
    stack->leap_count = kept;
    if (kept == STACK_MOST_LEAPS)
        return false;
    stack->leaps[stack->leap_count++] = stack->depth;
    return true;
}

/* The depth at which `function` goes on if control comes to this stack at `sp`; or 0. */
static uint32_t landing_depth(const Stack *stack, uint32_t function, uint64_t sp)
{
    uint32_t depth = depth_at(stack, sp);
    for (uint32_t at = depth; at && at > stack->frames[depth - 1].base; at--)
        if (stack->frames[at - 1].function == function)
            return at;
    return 0;
}

/* Whether `sp` is as a return from the frame above `depth` leaves it. */
static bool is_just_returned(const Stack *stack, uint32_t depth, uint64_t sp)
{
    return depth < stack->depth && sp - stack->frames[depth].sp <= LARGEST_RETURN;
}

static const Memory *memory_of(const SpFollower *follower)
{
    return follower->tally->graph->memory;
}

static void park(SpFollower *follower, uint64_t sp, bool by_signal)
{
    parked_add(&follower->parked, memory_of(follower), sp, tally_suspend(follower->tally),
               by_signal);
}

/*
 * A stack with no call open has nothing that a later return could need. Returns whether it is kept.
 *
 * A toggling function on a thread's own stack covers the coroutines that it runs. One on a
 * coroutine's stack holds only while that coroutine runs.
 */
static bool leave_stack(SpFollower *follower, bool is_abandoned)
{
    Tally *tally = follower->tally;
    bool is_kept = !is_abandoned && tally_top(tally)->base;
    if (!is_kept || tally->stack.is_coroutine)
        tally_toggle_for_stack(tally);
    if (is_kept)
        park(follower, tally_top(tally)->sp, false);
    else
        tally_drop_stack(tally);
    return is_kept;
}

static void resume(SpFollower *follower, Parked *parked, bool by_jump)
{
    Tally *tally = follower->tally;
    bool by_signal = parked->by_signal;
    Stack stack = parked_take(&follower->parked, memory_of(follower), parked);
    if (tally->stack.depth) /* a siglongjmp never comes back to its handler */
        leave_stack(follower, by_jump && by_signal);
    tally_resume(tally, stack);
    /* With no toggling functions, collection is the thread's, as the program's requests set it. */
    if (by_signal || (tally->has_toggles && !stack.is_coroutine))
        tally_collect(tally, stack.was_collecting);
    else
        tally_toggle_for_stack(tally);
}

static Parked *find_parked(const SpFollower *follower, uint32_t function, uint64_t sp)
{
    Parked *parked = parked_at_or_below(follower->parked, sp);
    for (unsigned tried = 0; parked && tried < MOST_PARKED_TRIED; tried++) {
        if (landing_depth(&parked->stack, function, sp))
            return parked;
        parked = parked->sp ? parked_at_or_below(follower->parked, parked->sp - 1) : NULL;
    }
    return NULL;
}

/* Goes on in a frame that is open, on this stack or another. False if there is none. */
static bool land(SpFollower *follower, uint32_t function, uint64_t sp, bool by_jump)
{
    Tally *tally = follower->tally;
    uint32_t depth = landing_depth(&tally->stack, function, sp);
    Parked *parked = depth && is_just_returned(&tally->stack, depth, sp)
                         ? NULL
                         : find_parked(follower, function, sp);
    /* One stack can lie within a frame of another. The one that stood nearer is meant. */
    if (parked &&
        (!depth || depth == tally->stack.depth || parked->sp > tally->stack.frames[depth].sp)) {
        resume(follower, parked, by_jump);
        depth = landing_depth(&tally->stack, function, sp);
    }
    if (!depth)
        return false;
    transfer_drop_pending(tally);
    tally_pop_to(tally, depth);
    return true;
}

static void start_stack(SpFollower *follower, uint32_t function, uint64_t sp)
{
    Stack *stack = &follower->tally->stack;
    bool is_coroutine = stack->is_coroutine;
    if (stack->depth && leave_stack(follower, false))
        is_coroutine = true;
    transfer_enter_uncalled(follower->tally, function, sp);
    stack->is_coroutine = is_coroutine;
}

/* `edge` is NULL for a jump that was no call. */
static void remember(const SpFollower *follower, Block *site, uint64_t target, Site to, Edge *edge)
{
    if (to.function->id != FUNCTION_STUB)
        site->shortcut = (Shortcut){target, edge, to.function->id, follower->epoch, to.is_entry};
}

/* The first frame of a stack may have been entered in its middle, so its top is found by use. */
static void raise_root(Tally *tally, uint64_t sp)
{
    for (uint32_t i = 0; i < tally->stack.depth; i++)
        tally->stack.frames[i].sp = sp;
}

static void call(SpFollower *follower, Block *from, uint64_t target, Site to, uint64_t sp)
{
    Tally *tally = follower->tally;
    if (sp >= tally_top(tally)->sp && !land(follower, from->function->id, sp + 1, true)) {
        if (!tally_top(tally)->base)
            raise_root(tally, sp + 1);
        else if (!note_leap(&tally->stack))
            start_stack(follower, from->function->id, sp + 1);
    }
    remember(follower, from, target, to,
             transfer_begin(tally, (Transfer){from, .sp = sp}, to.function->id));
}

static void jump(SpFollower *follower, Block *from, Site to, uint64_t sp)
{
    Tally *tally = follower->tally;
    const Frame *top = tally_top(tally);
    bool is_tail_call = sp == top->sp && (to.is_entry || to.function->id == FUNCTION_STUB);
    if (!is_tail_call && land(follower, to.function->id, sp, true))
        return;
    if (top->sp - sp <= LARGEST_PLAIN_FRAME || (!top->base && sp - top->sp <= LARGEST_PLAIN_FRAME))
        transfer_jump(tally, from, to);
    else
        start_stack(follower, to.function->id, sp);
}

static void return_to(SpFollower *follower, Block *from, uint64_t target, Site to, uint64_t sp)
{
    Tally *tally = follower->tally;
    if (follow_sp_try_return(follower, target, sp))
        return;
    uint64_t sp_after = sp + 1;
    if (!to.is_entry && land(follower, to.function->id, sp_after, false))
        return;
    uint32_t depth = depth_at(&tally->stack, sp_after);
    const Frame *below = depth ? &tally->stack.frames[depth - 1] : NULL;
    if (below && below->function == FUNCTION_SIGNAL && below->sp == sp_after) {
        tally_pop_to(tally, depth); /* the handler returns, to the code that calls sigreturn */
        transfer_begin(tally, (Transfer){graph_block(tally->graph, BLOCK_SIGNAL), .sp = sp},
                       to.function->id);
    } else if (below && below->sp - sp_after < LARGEST_RETURN &&
               (depth == tally->stack.depth || is_just_returned(&tally->stack, depth, sp_after))) {
        tally_pop_to(tally, depth); /* a return that serves as a jump, as in a retpoline */
        transfer_jump(tally, from, to);
    } else if (!to.is_entry || !land(follower, to.function->id, sp_after, false)) {
        start_stack(follower, to.function->id, sp_after + sizeof(uintptr_t) - 1);
    }
}

static void leave_stub(SpFollower *follower, Block *from, uint64_t target, Site to, uint64_t sp)
{
    Tally *tally = follower->tally;
    Transfer pending = tally->stack.pending;
    uint32_t function = to.function->id;
    if (function == FUNCTION_STUB)
        return;
    if (from->flow == FLOW_RETURN && target == transfer_way_back(tally)) { /* it only read the pc */
        transfer_drop_pending(tally);
        if (pending.site && pending.is_tail)
            return_to(follower, pending.site, target, to, sp);
    } else if (pending.site) {
        Edge *edge = tally_edge(tally, token_block(pending.site->token), function);
        transfer_complete(tally, function, edge);
        remember(follower, pending.site, target, to, edge);
    } else {
        transfer_enter_uncalled(tally, function, sp);
    }
}

void follow_sp_transfer(SpFollower *follower, Block *from, uint64_t target, uint64_t sp)
{
    Site to = site_at(follower, target);
    if (block_is_stub(from))
        leave_stub(follower, from, target, to, sp);
    else if (transfer_leave_trampoline(follower->tally, from, to.function->id))
        return;
    else if (from->flow == FLOW_CALL || from->flow == FLOW_INDIRECT_CALL)
        call(follower, from, target, to, sp);
    else if (from->flow == FLOW_RETURN)
        return_to(follower, from, target, to, sp);
    else if (from->flow != FLOW_INDIRECT_JUMP)
        remember(follower, from, target, to, transfer_jump(follower->tally, from, to));
    else if (to.function != from->function || to.is_entry)
        jump(follower, from, to, sp);
}

void follow_sp_interrupt(SpFollower *follower, uint64_t sp)
{
    Tally *tally = follower->tally;
    if (tally->stack.depth)
        park(follower, sp, true);
    tally_collect(tally, tally->graph->collects_at_start);
}

void follow_sp_enter_handler(SpFollower *follower, uint64_t address, uint64_t sp)
{
    uint32_t handler = site_at(follower, address).function->id;
    tally_drop_stack(follower->tally);
    transfer_enter_handler(follower->tally, handler, sp);
}

void follow_sp_arrive(SpFollower *follower, uint64_t address, uint64_t sp)
{
    uint32_t function = site_at(follower, address).function->id;
    tally_drop_stack(follower->tally);
    Parked *parked = parked_at_or_below(follower->parked, sp);
    if (parked && parked->sp == sp && parked->by_signal) {
        resume(follower, parked, false);
        /* A handler can change the place that it returns to. */
        if (function != FUNCTION_STUB && !follower->tally->newest[function]) {
            transfer_drop_pending(follower->tally);
            transfer_enter_uncalled(follower->tally, function, sp);
        }
    } else if (!land(follower, function, sp, false)) {
        start_stack(follower, function, sp);
    }
}
