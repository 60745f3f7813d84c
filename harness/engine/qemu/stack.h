/*
 * A shadow stack: the calls that are open in one thread, or in one signal handler, with a clock
 * that counts instructions. Only the outermost call of a function adds to its inclusive cost, so
 * recursion never takes a cost past the whole.
 */
#ifndef ENGINE_QEMU_STACK_H
#define ENGINE_QEMU_STACK_H

#include "engine/qemu/graph.h"

typedef struct {
    uint64_t return_address; /* of the call that began its chain of tail calls */
    const Block *site;
    Edge *timed; /* the edge to charge when it ends, or NULL */
    uint32_t function;
    uint32_t base;     /* the index of the frame that began the chain */
    uint32_t previous; /* what `newest` held for its function before */
} Frame;

/* A call or tail call on its way through stubs. */
typedef struct {
    const Block *site;
    bool is_tail;
    uint64_t stub_cost;
} Transfer;

typedef struct Stack Stack;
struct Stack {
    Token last;
    uint64_t *executions;
    uint64_t clock;
    Frame *frames;
    uint32_t depth, capacity;
    uint32_t *newest; /* by function: the depth at which its newest frame is on top, or 0 */
    Transfer pending;
    Stack *interrupted;     /* if this one runs a signal handler */
    uint64_t handler_start; /* the clock when that began */
    struct Jumps *jumps;    /* of the thread; NULL in a handler's stack, and until first used */
    EdgeTable edges;
};

Stack *stack_new(Record *record, CounterSet *set);
void stack_free(Stack *stack);

/* For a record that starts again from zero: the frames stay, as if no call had led to them. */
void stack_restart(Stack *stack);

void stack_grow(Stack *stack);

/* Opens a frame that no call leads to. */
void stack_enter_uncalled(Stack *stack, Transfer transfer, uint32_t function);

static inline Frame *stack_top(const Stack *stack)
{
    return &stack->frames[stack->depth - 1];
}

__attribute__((always_inline)) static inline void stack_push(Stack *stack, Transfer transfer,
                                                             uint32_t function, Edge *edge)
{
    if (G_UNLIKELY(stack->depth == stack->capacity))
        stack_grow(stack);
    uint32_t previous = stack->newest[function];
    uint32_t base = transfer.is_tail ? stack_top(stack)->base : stack->depth;
    /* Tail calls can loop without end, so a chain holds each function once. */
    if (previous > base)
        return;
    Edge *timed = previous ? NULL : edge;
    if (timed) {
        timed->inclusive -= stack->clock;
        timed->open++;
    }
    uint64_t return_address = transfer.is_tail ? stack_top(stack)->return_address
                              : transfer.site  ? transfer.site->end
                                               : 0;
    stack->frames[stack->depth++] =
        (Frame){return_address, transfer.site, timed, function, base, previous};
    stack->newest[function] = stack->depth;
}

__attribute__((always_inline)) static inline void stack_call(Stack *stack, Transfer transfer,
                                                             uint32_t function)
{
    Edge *edge = edge_table_find(&stack->edges, token_block(transfer.site->token), function);
    edge->calls++;
    edge->stub_cost += transfer.stub_cost;
    stack_push(stack, transfer, function, edge);
}

__attribute__((always_inline)) static inline void stack_pop_to(Stack *stack, uint32_t depth)
{
    while (stack->depth > depth) {
        const Frame *frame = &stack->frames[--stack->depth];
        stack->newest[frame->function] = frame->previous;
        if (frame->timed) {
            frame->timed->inclusive += stack->clock;
            frame->timed->open--;
        }
    }
}

/* Closes the newest call, and its tail calls, if that returns to `address`. */
static inline bool stack_return(Stack *stack, uint64_t address)
{
    const Frame *top = stack_top(stack);
    if (G_UNLIKELY(top->return_address != address || !top->base))
        return false;
    stack_pop_to(stack, top->base);
    return true;
}

#endif
