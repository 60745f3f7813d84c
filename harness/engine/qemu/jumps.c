#include "engine/qemu/jumps.h"

typedef struct {
    uint64_t buffer; /* first, as the key */
    uint64_t return_address;
    Landing landing;
} Mark;

struct Jumps {
    GHashTable *marks;
    const Mark *in_flight;
};

static struct Jumps *jumps_of(Stack *stack)
{
    while (stack->interrupted)
        stack = stack->interrupted;
    if (!stack->jumps) {
        stack->jumps = g_new0(struct Jumps, 1);
        stack->jumps->marks = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    }
    return stack->jumps;
}

void jumps_forget(Stack *stack)
{
    if (stack->jumps)
        g_hash_table_unref(stack->jumps->marks);
    g_clear_pointer(&stack->jumps, g_free);
}

void jumps_note_setjmp(Stack *stack, uint64_t buffer)
{
    GHashTable *marks = jumps_of(stack)->marks;
    Mark *mark = g_hash_table_lookup(marks, &buffer);
    if (!mark)
        g_hash_table_add(marks, mark = g_memdup2(&(Mark){.buffer = buffer}, sizeof *mark));
    mark->return_address = stack_top(stack)->return_address;
    mark->landing = (Landing){stack, stack_top(stack)->base};
}

void jumps_note_longjmp(Stack *stack, uint64_t buffer)
{
    struct Jumps *jumps = jumps_of(stack);
    const Mark *mark = g_hash_table_lookup(jumps->marks, &buffer);
    if (mark)
        jumps->in_flight = mark;
}

/* Whether the call that is open in the frame on top at `depth` comes back to `to`, or throws to it.
 */
static bool comes_back_to(const Stack *stack, uint32_t depth, const Block *to)
{
    if (depth == stack->depth || stack->frames[depth].base != depth)
        return false;
    uint64_t return_address = stack->frames[depth].return_address;
    const Function *function = to->function;
    return return_address == to->address ||
           (function->landing_pad &&
            function->landing_pad(function, return_address - to->bias) == to->address - to->bias);
}

Landing jumps_find_landing(Stack *stack, const Block *to)
{
    const Mark *mark = g_steal_pointer(&jumps_of(stack)->in_flight);
    if (mark && mark->return_address == to->address)
        for (const Stack *open = stack; open; open = open->interrupted)
            if (open == mark->landing.stack && mark->landing.depth > 0 &&
                mark->landing.depth <= open->depth)
                return mark->landing;

    while (stack && !stack->newest[to->function->id])
        stack = stack->interrupted;
    if (!stack)
        return (Landing){0};
    uint32_t newest = stack->newest[to->function->id];
    if (stack->frames[newest - 1].previous)
        for (uint32_t depth = newest; depth; depth = stack->frames[depth - 1].previous)
            if (comes_back_to(stack, depth, to))
                return (Landing){stack, depth};
    return (Landing){stack, newest};
}
