#include "graph/follow_order.h"

static Block *block_of(const Tally *tally, Token token)
{
    return graph_block(tally->graph, token_block(token));
}

/* A handler that is replaced stays listed: its signal may already be on the way. */
void follow_order_add_handler(OrderShared *shared, const Memory *memory, uint64_t address)
{
    map_put(&shared->handlers, memory, address, shared);
    __atomic_fetch_or(&shared->handler_filter, handler_filter_bit(address), __ATOMIC_RELEASE);
}

void follow_order_add_block(OrderShared *shared, const Memory *memory, const Block *block)
{
    if (block->flow == FLOW_CALL || block->flow == FLOW_INDIRECT_CALL)
        map_put(&shared->return_sites, memory, block->end, shared);
}

static void enter_handler(OrderFollower *follower, const Block *to)
{
    Tally *tally = &follower->tally;
    Interrupted *interrupted = tally->graph->memory->allocate(sizeof *interrupted);
    *interrupted = (Interrupted){tally_suspend(tally), follow_order_last(follower),
                                 tally_clock(tally), .outer = follower->interrupted};
    follower->interrupted = interrupted;
    tally_collect(tally, tally->graph->collects_at_start);
    transfer_enter_handler(tally, to->function->id, 0);
}

static void resume_interrupted(OrderFollower *follower)
{
    Tally *tally = &follower->tally;
    Interrupted *interrupted = follower->interrupted;
    tally_resume(tally, interrupted->stack);
    tally_collect(tally, interrupted->stack.was_collecting);
    tally->counts[COUNT_POSITION] = interrupted->last;
    follower->interrupted = interrupted->outer;
    if (interrupted->outer)
        interrupted->outer->away += tally_clock(tally) - interrupted->clock;
    tally->graph->memory->release(interrupted, sizeof *interrupted);
}

void follow_order_sigreturn(OrderFollower *follower)
{
    if (!follower->interrupted)
        return;
    tally_drop_stack(&follower->tally);
    resume_interrupted(follower);
}

void follow_order_end_thread(OrderFollower *follower)
{
    Tally *tally = &follower->tally;
    while (follower->interrupted)
        follow_order_sigreturn(follower);
    tally_drop_stack(tally);
    jumps_clear(&follower->jumps, tally->graph->memory);
    tally_collect(tally, tally->graph->collects_at_start);
    tally->counts[COUNT_POSITION] = 0;
}

/* The call or tail call that a stack was about to make, if it was about to make one. */
static Transfer interrupted_transfer(const Tally *tally, const Interrupted *interrupted)
{
    Block *last = block_of(tally, interrupted->last);
    if (interrupted->stack.pending.site)
        return interrupted->stack.pending;
    bool indirect = last->flow == FLOW_INDIRECT_CALL || last->flow == FLOW_INDIRECT_JUMP;
    return (Transfer){indirect ? last : NULL, .is_tail = last->flow == FLOW_INDIRECT_JUMP};
}

/*
 * For a handler that will not return. If a call through a pointer was under way when it began, we
 * shall never learn whether that call, and no signal, led to it.
 */
static void abandon_handler(OrderFollower *follower)
{
    Tally *tally = &follower->tally;
    if (interrupted_transfer(tally, follower->interrupted).site)
        tally_note_guess(tally, block_of(tally, follower->interrupted->last)->function->id);
}

void follow_order_note_exit(OrderFollower *follower)
{
    if (follower->interrupted)
        abandon_handler(follower);
}

static bool falls_through(const Block *from, const Block *to)
{
    return to->address == from->end && (from->conditional || from->flow == FLOW_NEXT);
}

/* A jump to the middle of another function may be a longjmp or an exception. */
static void jump(OrderFollower *follower, Block *from, const Block *to)
{
    Tally *tally = &follower->tally;
    bool may_unwind = !to->is_entry && !block_is_stub(to) &&
                      (from->flow == FLOW_RETURN || from->flow == FLOW_INDIRECT_JUMP);
    Landing landing = may_unwind
                          ? jumps_find_landing(&follower->jumps, tally, follower->interrupted, to,
                                               follower->shared->landing_pad)
                          : (Landing){0};
    /* To resume a call that has no frame here is to switch to another stack, as coroutines do. */
    if (landing.is_guess ||
        (may_unwind && !landing.depth && map_get(&follower->shared->return_sites, to->address)))
        tally_note_guess(tally, to->function->id);
    if (landing.depth) {
        while (follower->interrupted != landing.interrupted) {
            abandon_handler(follower);
            follow_order_sigreturn(follower);
        }
        transfer_drop_pending(tally);
        tally_pop_to(tally, landing.depth);
    } else if (may_unwind && from->flow == FLOW_RETURN) { /* a switch of context is no call */
        transfer_enter_uncalled(tally, to->function->id, 0);
    } else {
        transfer_jump(tally, from, (Site){to->function, to->is_entry});
    }
}

/*
 * Moves the time since the handler was entered from "(signal)" to the call that really led there.
 * A function that was open both inside and outside the handler stays timed twice.
 */
static void recount_as_call(OrderFollower *follower, Transfer transfer, Frame handler)
{
    Tally *tally = &follower->tally;
    uint64_t *clock = &tally->collected[COUNT_CLOCK], now = *clock;
    uint64_t spent = now - follower->interrupted->clock - follower->interrupted->away;
    EdgeCounts *mistaken = &tally->edges[handler.timed];
    if (spent > mistaken->inclusive) /* it was reached through a stub */
        spent = mistaken->inclusive;
    mistaken->calls -= mistaken->calls > 0; /* it is 0 after a fork */
    mistaken->inclusive -= spent;
    *clock = now - spent;
    tally_drop_stack(tally);
    tally_note_guess(tally, handler.function);
    resume_interrupted(follower);
    tally->stack.pending.site = NULL;
    tally_call(tally, transfer, handler.function);
    *clock = now;
    tally_pop_to(tally, tally_top(tally)->base);
}

/*
 * A function that is installed as a handler can also be called through a pointer, and at its entry
 * the two look the same. Where it returns to tells them apart: to the caller, or to the code that
 * makes the sigreturn system call.
 */
static void leave_handler(OrderFollower *follower, const Block *to)
{
    Tally *tally = &follower->tally;
    const Stack *outer = &follower->interrupted->stack;
    Frame handler = tally->stack.frames[1];
    Transfer transfer = interrupted_transfer(tally, follower->interrupted);
    const Frame *caller = &outer->frames[outer->depth - 1];
    bool was_called = transfer.site && handler.site &&
                      outer->generation == tally->graph->generation &&
                      (transfer.is_tail ? caller->base && to->address == caller->return_address
                                        : to->address == transfer.site->end);
    tally_pop_to(tally, 1);
    if (was_called)
        recount_as_call(follower, transfer, handler);
    else
        transfer_begin(tally, (Transfer){.site = graph_block(tally->graph, BLOCK_SIGNAL)},
                       to->function->id);
}

static void return_to(OrderFollower *follower, Block *from, const Block *to)
{
    const Frame *top = tally_top(&follower->tally);
    if (top->base && top->return_address == to->address)
        tally_pop_to(&follower->tally, top->base);
    else if (follower->interrupted && top->base == 1)
        leave_handler(follower, to);
    else
        jump(follower, from, to);
}

static void leave_stub(OrderFollower *follower, const Block *from, const Block *to)
{
    Tally *tally = &follower->tally;
    Transfer pending = tally->stack.pending;
    uint32_t function = to->function->id;
    bool ends_function = pending.site && pending.is_tail;
    if ((to->address == transfer_way_back(tally) && from->flow != FLOW_INDIRECT_JUMP) ||
        (ends_function && from->flow == FLOW_RETURN && !falls_through(from, to))) {
        transfer_drop_pending(tally); /* it only read the pc, or saved or restored registers */
        if (ends_function)
            return_to(follower, pending.site, to);
    } else if (pending.site && function != FUNCTION_STUB) {
        transfer_complete(tally, function);
    }
}

/* After a handler has mended a fault, a block runs again from its middle. */
static bool resumes(const Block *from, const Block *to)
{
    return to->address > from->address && to->address < from->end;
}

void follow_order_transfer(OrderFollower *follower, const Block *to)
{
    Tally *tally = &follower->tally;
    if (!tally->stack.depth) {
        transfer_enter_uncalled(tally, to->function->id, 0);
        return;
    }
    Block *from = block_of(tally, follow_order_last(follower));
    bool expected = to->address == from->target || falls_through(from, to);
    bool taken = !falls_through(from, to) && !resumes(from, to);
    if (!expected && may_be_handler(follower->shared, to->address) &&
        map_get(&follower->shared->handlers, to->address))
        enter_handler(follower, to);
    else if (block_is_stub(from))
        leave_stub(follower, from, to);
    else if (taken && transfer_leave_trampoline(tally, from, to->function->id))
        return;
    else if (taken && (from->flow == FLOW_INDIRECT_CALL || (from->flow == FLOW_CALL && expected)))
        transfer_begin(tally, (Transfer){.site = from}, to->function->id);
    else if (taken && from->flow == FLOW_RETURN)
        return_to(follower, from, to);
    else if (to->function != from->function || (to->is_entry && from->flow == FLOW_INDIRECT_JUMP))
        jump(follower, from, to);
}
