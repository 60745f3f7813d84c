#include "graph/jumps.h"

typedef struct Mark {
    uint64_t return_address;
    Landing landing;
} Mark;

void jumps_clear(Jumps *jumps, const Memory *memory)
{
    map_clear(&jumps->marks, memory, sizeof(Mark));
    jumps->in_flight = NULL;
}

void jumps_note_setjmp(Jumps *jumps, const Tally *tally, const Interrupted *interrupted,
                       uint64_t buffer)
{
    const Memory *memory = tally->graph->memory;
    Mark *mark = map_get(&jumps->marks, buffer);
    if (!mark)
        map_put(&jumps->marks, memory, buffer, mark = memory->allocate(sizeof *mark));
    *mark = (Mark){tally_top(tally)->return_address, {interrupted, tally_top(tally)->base}};
}

void jumps_note_longjmp(Jumps *jumps, uint64_t buffer)
{
    const Mark *mark = map_get(&jumps->marks, buffer);
    if (mark)
        jumps->in_flight = mark;
}

static bool is_open(const Stack *stack, const Interrupted *interrupted, Landing landing)
{
    for (; interrupted && interrupted != landing.interrupted; interrupted = interrupted->outer)
        stack = &interrupted->stack;
    return interrupted == landing.interrupted && landing.depth && landing.depth <= stack->depth;
}

/* Whether the call that the frame at `depth` made returns to `to`, or throws to it. */
static bool comes_back_to(const Stack *stack, uint32_t depth, const Block *to,
                          LandingPad *landing_pad)
{
    if (depth == stack->depth || stack->frames[depth].base != depth)
        return false;
    uint64_t return_address = stack->frames[depth].return_address;
    uint64_t bias = to->address - to->record.vaddr;
    return return_address == to->address ||
           (landing_pad && landing_pad(to->function, return_address - bias) == to->record.vaddr);
}

static uint32_t next_of_same_function(const Stack *stack, uint32_t depth)
{
    return stack->frames[depth - 1].timed ? 0 : stack->frames[depth - 1].previous;
}

Landing jumps_find_landing(Jumps *jumps, const Tally *tally, const Interrupted *interrupted,
                           const Block *to, LandingPad *landing_pad)
{
    const Mark *mark = jumps->in_flight;
    const Stack *stack = &tally->stack;
    jumps->in_flight = NULL;
    if (mark && mark->return_address == to->address && is_open(stack, interrupted, mark->landing))
        return mark->landing;

    uint32_t newest = tally->newest[to->function->id];
    for (; !newest && interrupted; interrupted = interrupted->outer) {
        stack = &interrupted->stack;
        newest = stack_find_suspended(stack, to->function->id);
    }
    if (newest && next_of_same_function(stack, newest))
        for (uint32_t depth = newest; depth; depth = next_of_same_function(stack, depth))
            if (comes_back_to(stack, depth, to, landing_pad))
                return (Landing){interrupted, depth};
    return (Landing){interrupted, newest};
}
