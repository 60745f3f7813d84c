#include "graph/stack.h"

static size_t frames_size(uint32_t capacity)
{
    return capacity * (sizeof(Frame) + sizeof(uint32_t));
}

void stack_grow(Stack *stack, const Memory *memory)
{
    uint32_t old = stack->capacity, capacity = old ? 2 * old : 8;
    Frame *frames = memory_grow(memory, stack->frames, frames_size(old), frames_size(capacity));
    __builtin_memcpy(frames + capacity, frames + old, old * sizeof(uint32_t));
    stack->frames = frames;
    stack->capacity = capacity;
}

void stack_clear(Stack *stack, const Memory *memory)
{
    memory_release(memory, stack->frames, frames_size(stack->capacity));
    memory_release(memory, stack->switches, stack->switch_capacity * sizeof(StackSwitch));
    *stack = (Stack){0};
}

/* Each frame of a recursion is passed only once, since it then remembers the answer. */
Frame *stack_next_timed(const Stack *stack, const Frame *frame)
{
    Frame *frames = stack->frames;
    uint32_t from = frame ? (uint32_t)(frame - frames) : stack->depth, depth = from;
    while (depth && !frames[depth - 1].timed && !frames[depth - 1].timed_below)
        depth--;
    uint32_t timed = depth && !frames[depth - 1].timed ? frames[depth - 1].timed_below : depth;
    for (; depth < from; depth++)
        frames[depth].timed_below = timed;
    return timed ? &frames[timed - 1] : NULL;
}

uint32_t stack_find_suspended(const Stack *stack, uint32_t function)
{
    for (Frame *frame = NULL; (frame = stack_next_timed(stack, frame));)
        if (frame->function == function)
            return frame->previous;
    return 0;
}

static bool is_stale(const Stack *stack, StackSwitch change)
{
    return change.index >= stack->depth || stack->frames[change.index].sp != change.sp ||
           stack->frames[change.index].base != change.index;
}

void stack_note_switch(Stack *stack, const Memory *memory, uint64_t sp)
{
    while (stack->switch_count && is_stale(stack, stack->switches[stack->switch_count - 1]))
        stack->switch_count--;
    if (stack->switch_count == stack->switch_capacity) {
        stack->switch_capacity = 2 * stack->switch_count + 2;
        stack->switches =
            memory_grow(memory, stack->switches, stack->switch_count * sizeof(StackSwitch),
                        stack->switch_capacity * sizeof(StackSwitch));
    }
    stack->switches[stack->switch_count++] = (StackSwitch){stack->depth, sp};
}

bool stack_next_segment(const Stack *stack, Segment *segment)
{
    bool is_first = !segment->end;
    uint32_t left = is_first ? stack->switch_count : segment->switches_left - !!segment->start;
    uint32_t end = is_first ? stack->depth : segment->start;
    while (left && is_stale(stack, stack->switches[left - 1]))
        left--;
    *segment = (Segment){left ? stack->switches[left - 1].index : 0, end, left};
    return end > 0;
}

/* The index of the segment's first frame that lies below `sp`; or its end. */
static uint32_t first_below(const Stack *stack, Segment segment, uint64_t sp)
{
    uint32_t low = segment.start, high = segment.end;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (stack->frames[middle].sp >= sp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t stack_depth_at(const Stack *stack, uint64_t sp)
{
    uint32_t best = 0;
    for (Segment segment = {0}; stack_next_segment(stack, &segment);) {
        uint32_t depth = first_below(stack, segment, sp);
        if (depth > segment.start &&
            (!best || stack->frames[depth - 1].sp < stack->frames[best - 1].sp))
            best = depth;
    }
    return best;
}

void stack_move_segment(Stack *stack, Segment segment, uint64_t distance)
{
    for (uint32_t i = segment.start; i < segment.end; i++)
        stack->frames[i].sp += distance;
    if (segment.start)
        stack->switches[segment.switches_left - 1].sp += distance;
}
