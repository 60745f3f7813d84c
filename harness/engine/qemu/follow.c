/*
 * A first call, from main to puts, looks like this:
 *
 *     main: call   ->   PLT stubs   ->   trampoline ... exit   ->   puts
 *
 * The call stays pending through the stubs, and opens a frame for the trampoline. Its exit closes
 * that frame and makes the same call again, so main has an edge to each.
 */
#include "engine/qemu/follow.h"

#include "engine/qemu/jumps.h"
#include "engine/qemu/record_writer.h"

Follower *follower_new(Graph *graph)
{
    Follower *follower = g_new0(Follower, 1);
    follower->graph = graph;
    follower->blocks = graph->blocks;
    follower->stacks = g_ptr_array_new_with_free_func((GDestroyNotify)stack_free);
    follower->idle = g_ptr_array_new();
    return follower;
}

void follower_free(Follower *follower)
{
    g_ptr_array_unref(follower->idle);
    g_ptr_array_unref(follower->stacks);
    g_free(follower);
}

/* Stacks are used again with their counts, so memory follows the threads that run at once. */
Stack *follower_start_thread(Follower *follower)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&follower->lock);
    if (follower->idle->len)
        return g_ptr_array_steal_index(follower->idle, follower->idle->len - 1);
    Record *record = follower->graph->record;
    record_require_room(record, record->header.set_count, RECORD_MAX_SETS, "threads at once");
    Stack *stack = stack_new(record, &record->sets[record->header.set_count++]);
    g_ptr_array_add(follower->stacks, stack);
    return stack;
}

/* Stub instructions that led to no call still belong to the function that ran them. */
static void drop_pending(Stack *stack)
{
    if (stack->pending.site)
        edge_table_find(&stack->edges, token_block(stack->pending.site->token), FUNCTION_STUB)
            ->stub_cost += stack->pending.stub_cost;
    stack->pending = (Transfer){0};
}

/* For a stack that was interrupted in a stub, and will not go on from there. */
static void abandon_pending(Stack *stack)
{
    if (stack->pending.site)
        stack->pending.stub_cost += token_instructions(stack->last);
    drop_pending(stack);
}

/* Returns the stack that this one interrupted. */
static Stack *release(Follower *follower, Stack *stack)
{
    abandon_pending(stack);
    stack_pop_to(stack, 0);
    jumps_forget(stack);
    stack->last = 0;
    Stack *interrupted = g_steal_pointer(&stack->interrupted);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&follower->lock);
    g_ptr_array_add(follower->idle, stack);
    return interrupted;
}

void follower_end_thread(Follower *follower, Stack *stack)
{
    while (stack)
        stack = release(follower, stack);
}

Stack *follower_sigreturn(Follower *follower, Stack *stack)
{
    return stack->interrupted ? release(follower, stack) : stack;
}

void follower_restart(Follower *follower, Stack *stack)
{
    g_ptr_array_set_size(follower->idle, 0);
    for (guint i = 0; i < follower->stacks->len; i++) {
        Stack *other = follower->stacks->pdata[i];
        const Stack *kept = stack;
        while (kept && kept != other)
            kept = kept->interrupted;
        stack_restart(other);
        if (kept)
            continue;
        other->pending = (Transfer){0};
        release(follower, other);
    }
}

static bool is_handler(const Follower *follower, uint64_t address)
{
    for (unsigned i = 0; i < MIN(follower->handler_count, FOLLOW_MAX_HANDLERS); i++)
        if (follower->handlers[i] == address)
            return true;
    return false;
}

/* A handler that is replaced stays listed: its signal may already be on the way. */
void follower_add_handler(Follower *follower, uint64_t address)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&follower->lock);
    if (is_handler(follower, address))
        return;
    follower->handlers[follower->handler_count % FOLLOW_MAX_HANDLERS] = address;
    follower->handler_count++;
    follower->handler_filter |= follower_filter_bit(address);
}

static bool falls_through(const Block *from, const Block *to)
{
    return to->address == from->end && (from->conditional || from->flow == FLOW_NEXT);
}

static inline void begin_transfer(const Follower *follower, Stack *stack, Transfer transfer,
                                  const Block *to)
{
    if (to->function == follower->graph->stub)
        stack->pending = transfer;
    else
        stack_call(stack, transfer, to->function->id);
}

/* A jump to the middle of another function: longjmp, an exception, or a function in two parts. */
static Stack *land(Follower *follower, Stack *stack, const Block *from, const Block *to)
{
    uint32_t function = to->function->id;
    Landing landing = {0};
    if (from->flow == FLOW_RETURN || from->flow == FLOW_INDIRECT_JUMP)
        landing = jumps_find_landing(stack, to);
    else if (stack->newest[function] > stack_top(stack)->base)
        landing = (Landing){stack, stack->newest[function]};

    if (landing.stack) {
        while (stack != landing.stack)
            stack = release(follower, stack);
        abandon_pending(stack);
        stack_pop_to(stack, landing.depth);
    } else if (from->flow == FLOW_RETURN) { /* a switch of context, which is no call */
        stack_enter_uncalled(stack, (Transfer){from, true, 0}, function);
    } else {
        stack_call(stack, (Transfer){from, true, 0}, function);
    }
    return stack;
}

static Stack *jump(Follower *follower, Stack *stack, const Block *from, const Block *to)
{
    if (!to->is_entry && to->function != follower->graph->stub)
        return land(follower, stack, from, to);
    begin_transfer(follower, stack, (Transfer){from, true, 0}, to);
    return stack;
}

/* The call or tail call that a stack was about to make, if it was about to make one. */
static Transfer interrupted_transfer(const Follower *follower, const Stack *stack)
{
    const Block *last = follower_block(follower, stack->last);
    if (stack->pending.site)
        return (Transfer){stack->pending.site, stack->pending.is_tail,
                          stack->pending.stub_cost + last->instructions};
    bool indirect = last->flow == FLOW_INDIRECT_CALL || last->flow == FLOW_INDIRECT_JUMP;
    return (Transfer){indirect ? last : NULL, last->flow == FLOW_INDIRECT_JUMP, 0};
}

/* A handler that was entered after an indirect branch shows only now whether a signal led there. */
static Stack *leave_handler(Follower *follower, Stack *stack, const Block *to)
{
    Stack *outer = stack->interrupted;
    Frame handler = stack->frames[1];
    Transfer transfer = interrupted_transfer(follower, outer);
    uint64_t elapsed = stack->clock - stack->handler_start;
    stack_pop_to(stack, 1);
    if (!transfer.site || !handler.timed ||
        to->address != (transfer.is_tail ? stack_top(outer)->return_address : transfer.site->end)) {
        begin_transfer(follower, stack, (Transfer){follower->graph->signal, false, 0}, to);
        return stack;
    }
    handler.timed->calls -= handler.timed->calls > 0; /* it is 0 after a fork */
    stack->frames[0].timed->inclusive -= elapsed;
    handler.timed->inclusive -= elapsed;
    release(follower, stack);
    outer->pending = (Transfer){0};
    stack_call(outer, transfer, handler.function);
    outer->clock += elapsed;
    outer->edges.set->borrowed += elapsed;
    stack_pop_to(outer, stack_top(outer)->base);
    return outer;
}

static Stack *enter_handler(Follower *follower, Stack *outer, const Block *to)
{
    Stack *stack = follower_start_thread(follower);
    stack->interrupted = outer;
    stack->handler_start = stack->clock;
    stack_enter_uncalled(stack, (Transfer){0}, FUNCTION_SIGNAL);
    begin_transfer(follower, stack, (Transfer){follower->graph->signal, false, 0}, to);
    return stack;
}

static inline Stack *return_to(Follower *follower, Stack *stack, const Block *from, const Block *to)
{
    if (stack_return(stack, to->address))
        return stack;
    if (stack->interrupted && stack_top(stack)->base == 1)
        return leave_handler(follower, stack, to);
    return jump(follower, stack, from, to);
}

static Stack *leave_stub(Follower *follower, Stack *stack, const Block *from, const Block *to)
{
    stack->pending.stub_cost += from->instructions;
    Transfer transfer = stack->pending;
    uint64_t way_back =
        transfer.is_tail || !transfer.site ? stack_top(stack)->return_address : transfer.site->end;
    if (to->address == way_back && from->flow != FLOW_INDIRECT_JUMP) { /* it only read the pc */
        drop_pending(stack);
        return transfer.site && transfer.is_tail ? return_to(follower, stack, transfer.site, to)
                                                 : stack;
    }
    stack->pending = (Transfer){0};
    if (transfer.site)
        begin_transfer(follower, stack, transfer, to);
    return stack;
}

static void leave_trampoline(const Follower *follower, Stack *stack, uint32_t depth,
                             const Block *to)
{
    Frame frame = stack->frames[depth - 1];
    stack_pop_to(stack, depth - 1);
    begin_transfer(follower, stack, (Transfer){frame.site, frame.base != depth - 1, 0}, to);
}

/* After a handler has mended a fault, a block runs again from its middle. */
static bool resumes(const Block *from, const Block *to)
{
    return to->address > from->address && to->address < from->end;
}

Stack *follower_transfer(Follower *follower, Stack *stack, const Block *to)
{
    const Block *from = follower_block(follower, stack->last);
    if (!stack->last) {
        stack_enter_uncalled(stack, (Transfer){0}, to->function->id);
        return stack;
    }
    bool in_stub = from->function == follower->graph->stub;
    bool expected = to->address == from->target || falls_through(from, to);
    if (!expected && follower->handler_filter & follower_filter_bit(to->address) &&
        is_handler(follower, to->address))
        return enter_handler(follower, stack, to);
    if (in_stub)
        return leave_stub(follower, stack, from, to);
    uint32_t own_depth = stack->newest[from->function->id];
    if (from->is_exit && own_depth && stack->frames[own_depth - 1].site) {
        leave_trampoline(follower, stack, own_depth, to);
        return stack;
    }
    bool taken = !falls_through(from, to) && !resumes(from, to);
    if (taken && (from->flow == FLOW_INDIRECT_CALL || (from->flow == FLOW_CALL && expected)))
        begin_transfer(follower, stack, (Transfer){from, false, 0}, to);
    else if (taken && from->flow == FLOW_RETURN)
        return return_to(follower, stack, from, to);
    else if (to->function != from->function || (to->is_entry && from->flow == FLOW_INDIRECT_JUMP))
        return jump(follower, stack, from, to);
    return stack;
}
