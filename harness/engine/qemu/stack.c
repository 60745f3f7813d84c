#include "engine/qemu/stack.h"

#include <sys/mman.h>

static const size_t newest_size = RECORD_MAX_FUNCTIONS * sizeof(uint32_t);

Stack *stack_new(Record *record, CounterSet *set)
{
    Stack *stack = g_new0(Stack, 1);
    stack->executions = set->executions;
    /* Mapped, so that only the pages in use cost memory. */
    stack->newest =
        mmap(NULL, newest_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack->newest == MAP_FAILED)
        g_error("out of memory");
    edge_table_init(&stack->edges, record, set);
    return stack;
}

void stack_free(Stack *stack)
{
    munmap(stack->newest, newest_size);
    g_hash_table_unref(stack->edges.all);
    g_free(stack->frames);
    g_free(stack);
}

void stack_restart(Stack *stack)
{
    stack->clock = stack->handler_start = 0;
    stack->pending.stub_cost = 0;
    edge_table_clear(&stack->edges);
    for (uint32_t i = 0; i < stack->depth; i++) {
        Frame *frame = &stack->frames[i];
        if (!frame->timed)
            continue;
        frame->timed = edge_table_find(&stack->edges, NO_SITE, frame->function);
        frame->timed->open++;
    }
}

void stack_enter_uncalled(Stack *stack, Transfer transfer, uint32_t function)
{
    stack_push(stack, transfer, function, edge_table_find(&stack->edges, NO_SITE, function));
}

void stack_grow(Stack *stack)
{
    stack->capacity = MAX(64, 2 * stack->capacity);
    stack->frames = g_renew(Frame, stack->frames, stack->capacity);
}
