#include "graph/landing.h"

#include "graph/transfer.h"

enum {
    /* Dead stacks can lie between a parked one and the place where a jump lands in it. */
    MOST_PARKED_TRIED = 16,
    /* A stack that was moved while parked, as by Go's collector, could be any of them. */
    MOST_MOVED_TRIED = 1 << 16,
    MOST_FRAMES_COMPARED = 64
};

/*
 * A stack with no call open has nothing that a later return could need. Returns whether it is kept.
 *
 * A toggling function on a thread's own stack covers the coroutines that it runs. One on a
 * coroutine's stack holds only while that coroutine runs.
 */
static bool leave_stack(SpShared *shared, Tally *tally, bool is_abandoned)
{
    bool is_kept = !is_abandoned && tally_top(tally)->base;
    uint64_t sp = tally_top(tally)->sp;
    if (!is_kept || tally->stack.is_coroutine)
        tally_toggle_for_stack(tally);
    if (is_kept)
        parked_add(&shared->parked, tally->graph->memory, sp, tally_suspend(tally), false);
    else
        tally_drop_stack(tally);
    return is_kept;
}

void landing_resume(SpShared *shared, Tally *tally, Parked *parked, bool is_jump)
{
    bool by_signal = parked->by_signal;
    Stack stack = parked_take(&shared->parked, tally->graph->memory, parked);
    if (tally->stack.depth) /* a siglongjmp never comes back to its handler */
        leave_stack(shared, tally, is_jump && by_signal && tally->stack.interrupted_sp);
    tally_resume(tally, stack);
    /* With no toggling functions, collection is the thread's, as the program's requests set it. */
    if (by_signal || (tally->has_toggles && !stack.is_coroutine))
        tally_collect(tally, stack.was_collecting);
    else
        tally_toggle_for_stack(tally);
}

void landing_on_new_stack(SpShared *shared, Tally *tally, Site site, uint64_t sp)
{
    Stack *stack = &tally->stack;
    bool is_parked = stack->depth && tally_top(tally)->base;
    bool is_coroutine = stack->is_coroutine || is_parked;
    bool had_stack = stack->depth;
    if (had_stack)
        leave_stack(shared, tally, false);
    if (site.is_entry)
        tally_mark_entry(tally, site.function->id);
    transfer_enter_uncalled(tally, site.function->id, sp);
    stack->is_coroutine = is_coroutine;
    stack->is_ending = had_stack && !is_parked && !site.is_entry;
    stack->may_lack_callers = is_parked && !site.is_entry;
}

/* The depth at which `function` goes on if control comes to this stack at `sp`; or 0. */
static uint32_t landing_depth(const Stack *stack, uint32_t function, uint64_t sp)
{
    uint32_t depth = stack_depth_at(stack, sp);
    for (uint32_t at = depth; at && at > stack->frames[depth - 1].base; at--)
        if (stack->frames[at - 1].function == function)
            return at;
    return 0;
}

static Place *next_lower(const SpShared *shared, const Place *place)
{
    return place->sp ? parked_at_or_below(shared->parked, place->sp - 1) : NULL;
}

static bool is_in_memory(const SpShared *shared, const Frame *frame, uint64_t distance)
{
    uint64_t word;
    return !frame->return_address ||
           (shared->read_word(frame->sp + distance, &word) && word == frame->return_address);
}

/* Whether the segment's oldest call, and its newer ones, have their return addresses `distance`
 * higher. */
static bool is_copied(const SpShared *shared, const Stack *stack, Segment segment,
                      uint64_t distance)
{
    uint32_t end = stack->frames[segment.end - 1].base, oldest = segment.start;
    while (oldest < end && !stack->frames[oldest].return_address)
        oldest++;
    if (oldest < end && !is_in_memory(shared, &stack->frames[oldest], distance))
        return false;
    for (uint32_t index = end; index > oldest && end - index < MOST_FRAMES_COMPARED; index--)
        if (!is_in_memory(shared, &stack->frames[index - 1], distance))
            return false;
    return true;
}

static Segment segment_of(const Stack *stack, uint32_t depth)
{
    Segment segment = {0};
    while (stack_next_segment(stack, &segment) && segment.start >= depth)
        continue;
    return segment;
}

/* A goroutine that has been left may since have run in another thread, or been moved. */
static bool is_still_there(const SpShared *shared, const Stack *stack, uint32_t depth)
{
    Segment segment = segment_of(stack, depth);
    return depth && (segment.end == stack->depth || is_copied(shared, stack, segment, 0));
}

/* Whether the frame at `depth` lies in the segment of that place. Another can be anywhere above it.
 */
static bool is_at(const SpShared *shared, const Place *place, uint32_t depth)
{
    const Stack *stack = &place->parked->stack;
    uint32_t end = segment_of(stack, depth).end;
    return depth && place->sp >= LOST_PLACES &&
           (end == stack->depth ? place == place->parked->places
                                : place->sp == stack->frames[end - 1].sp) &&
           is_still_there(shared, stack, depth);
}

static Place *find_parked(const SpShared *shared, uint32_t function, uint64_t sp)
{
    Place *place = parked_at_or_below(shared->parked, sp);
    for (unsigned tried = 0; place && tried < MOST_PARKED_TRIED; tried++) {
        if (is_at(shared, place, landing_depth(&place->parked->stack, function, sp)))
            return place;
        place = next_lower(shared, place);
    }
    return NULL;
}

static void go_back_to(Tally *tally, uint32_t depth)
{
    transfer_drop_pending(tally);
    tally_pop_to(tally, depth);
}

bool landing_in_frame(SpShared *shared, Tally *tally, uint32_t function, uint64_t sp, bool is_jump)
{
    const Stack *stack = &tally->stack;
    uint32_t depth = landing_depth(stack, function, sp);
    depth = is_still_there(shared, stack, depth) ? depth : 0;
    Place *place =
        depth && is_just_returned(stack, depth, sp) ? NULL : find_parked(shared, function, sp);
    /* One stack can lie within a frame of another. The one that stood nearer is meant. */
    if (place && (!depth || depth == stack->depth || place->sp > stack->frames[depth].sp ||
                  stack->frames[depth].sp > sp)) {
        landing_resume(shared, tally, place->parked, is_jump);
        depth = landing_depth(stack, function, sp);
    }
    if (depth)
        go_back_to(tally, depth);
    return depth;
}

static bool is_plain_return(const SpShared *shared, const Stack *stack, Arrival arrival)
{
    uint32_t depth = stack_depth_at(stack, arrival.sp);
    return is_just_returned(stack, depth, arrival.sp) &&
           stack->frames[depth].return_address == arrival.address &&
           is_still_there(shared, stack, depth);
}

/* How far a segment would have moved, if `arrival` were the return from its last call. */
static uint64_t distance_moved(const Stack *stack, Segment segment, Arrival arrival)
{
    return arrival.sp - sizeof(uintptr_t) - stack->frames[segment.end - 1].sp;
}

/* The segment that has been moved, and whose last call returns to `arrival`. Its end is 0 if none.
 */
static Segment find_moved(const SpShared *shared, const Stack *stack, Arrival arrival)
{
    Segment segment = {0};
    while (stack_next_segment(stack, &segment))
        if (stack->frames[segment.end - 1].return_address == arrival.address &&
            stack->frames[segment.end - 1].base &&
            is_copied(shared, stack, segment, distance_moved(stack, segment, arrival)))
            break;
    return segment;
}

static bool follow_move(const SpShared *shared, Tally *tally, Arrival arrival)
{
    Stack *stack = &tally->stack;
    Segment segment = find_moved(shared, stack, arrival);
    if (!segment.end)
        return false;
    stack_move_segment(stack, segment, distance_moved(stack, segment, arrival));
    go_back_to(tally, stack->frames[segment.end - 1].base);
    return true;
}

/*
 * A goroutine that waits stays under the scheduler's frames, until its thread has found other work.
 * Another thread may take it up before that, and then gets a copy of its frames.
 */
static bool follow_copy(SpShared *shared, Tally *tally, Stack other, Arrival arrival)
{
    Segment segment = other.switch_count ? find_moved(shared, &other, arrival) : (Segment){0};
    if (!segment.end || segment.end == other.depth)
        return false;
    uint64_t distance = distance_moved(&other, segment, arrival);
    const Memory *memory = tally->graph->memory;
    size_t size = segment.end * sizeof(Frame);
    Frame *frames =
        __builtin_memcpy(memory->allocate(size), other.frames, size); /* parking may free them */
    leave_stack(shared, tally, false);
    for (uint32_t i = segment.start; i < frames[segment.end - 1].base; i++) {
        const Frame *frame = &frames[i];
        uint32_t site = i > segment.start ? frame->site : NO_SITE;
        Transfer transfer = {.is_tail = i > segment.start && frame->base != i,
                             .sp = frame->sp + distance};
        tally_push(tally, transfer, frame->function, tally_edge(tally, site, frame->function));
        tally_top(tally)->return_address = frame->return_address;
        tally_top(tally)->site = site;
    }
    memory->release(frames, size);
    if (!tally->stack.depth)
        transfer_enter_uncalled(tally, arrival.site.function->id, arrival.sp);
    tally->stack.is_coroutine = true;
    return true;
}

static bool follow_from_elsewhere(SpShared *shared, Tally *tally, Arrival arrival)
{
    const Stack *other;
    for (const void *cursor = NULL; (other = shared->next_thread_stack(&cursor));)
        if (other != &tally->stack && follow_copy(shared, tally, *other, arrival))
            return true;
    Place *place = parked_at_or_below(shared->parked, UINT64_MAX);
    for (unsigned tried = 0; place && tried < MOST_MOVED_TRIED; tried++) {
        Parked *parked = place->parked;
        if (parked->by_signal && follow_copy(shared, tally, parked->stack, arrival))
            return true;
        if (!parked->by_signal && find_moved(shared, &parked->stack, arrival).end) {
            landing_resume(shared, tally, parked, arrival.is_jump);
            return follow_move(shared, tally, arrival);
        }
        place = next_lower(shared, place);
    }
    return false;
}

bool landing_anywhere(SpShared *shared, Tally *tally, Arrival arrival)
{
    const Place *nearest = parked_at_or_below(shared->parked, arrival.sp - 1);
    bool may_have_moved =
        !arrival.site.is_entry && !is_plain_return(shared, &tally->stack, arrival) &&
        !(nearest && is_plain_return(shared, &nearest->parked->stack, arrival) &&
          is_at(shared, nearest, stack_depth_at(&nearest->parked->stack, arrival.sp)));
    /* A return may come from a frame that is smaller than a word, such as that of "(signal)". */
    uint64_t sp = arrival.is_jump ? arrival.sp : arrival.sp - sizeof(uintptr_t) + 1;
    if (may_have_moved && follow_move(shared, tally, arrival))
        return true;
    const Stack *stack = &tally->stack;
    bool may_be_elsewhere = may_have_moved && stack->depth && tally_top(tally)->base;
    /*
     * A scheduler can move a stack to where another's old frames still lie, and going on in it
     * would then look like a longjmp in that other. Without a scheduler, a longjmp is far the
     * likelier.
     */
    bool has_scheduler = may_be_elsewhere && segment_of(stack, stack->depth).start;
    return (has_scheduler && follow_from_elsewhere(shared, tally, arrival)) ||
           landing_in_frame(shared, tally, arrival.site.function->id, sp, arrival.is_jump) ||
           (may_be_elsewhere && !has_scheduler && follow_from_elsewhere(shared, tally, arrival));
}
