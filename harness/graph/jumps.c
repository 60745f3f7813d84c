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
    *mark = (Mark){tally_top(tally)->return_address, {interrupted, tally_top(tally)->base, false}};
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

/* Where the call that the frame at `depth` is making returns to. 0 if it is making none. */
static uint64_t way_back(const Stack *stack, uint32_t depth)
{
    return depth < stack->depth && stack->frames[depth].base == depth
               ? stack->frames[depth].return_address
               : 0;
}

static bool throws_to(uint64_t return_address, const Block *to, LandingPad *landing_pad)
{
    uint64_t bias = to->address - to->record.vaddr;
    return return_address && landing_pad &&
           landing_pad(to->function, return_address - bias) == to->record.vaddr;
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
    if (!newest)
        return (Landing){0};
    /* Going back to the caller, or along a chain of tail calls, leaves no frame in doubt. */
    uint32_t caller = stack == &tally->stack ? tally_top(tally)->base : UINT32_MAX;
    bool is_recursion = next_of_same_function(stack, newest);
    for (uint32_t depth = newest; depth; depth = next_of_same_function(stack, depth)) {
        uint64_t back = way_back(stack, depth);
        /* No longjmp makes an open call return over other frames, but a switch of context does. */
        if (back == to->address)
            return (Landing){interrupted, depth,
                             depth < caller && !throws_to(back, to, landing_pad)};
        if (is_recursion && throws_to(back, to, landing_pad))
            return (Landing){interrupted, depth, false};
    }
    return (Landing){interrupted, newest, is_recursion && newest < caller};
}
