#include "graph/parked.h"

enum {
    MOST_PLACES = 16 /* the newest segments; a recursion can have any number */
};

static size_t priority(const Place *node)
{
    return map_hash(map_hash(node->sp));
}

Place *parked_at_or_below(Place *root, uint64_t sp)
{
    Place *best = NULL;
    for (Place *node = root; node; node = node->sp <= sp ? node->higher : node->lower)
        if (node->sp <= sp)
            best = node;
    return best;
}

static void insert(Place **root, Place *node)
{
    Place **link = root;
    while (*link && priority(*link) > priority(node))
        link = node->sp < (*link)->sp ? &(*link)->lower : &(*link)->higher;

    /* The subtree that it displaces is split between its two sides. */
    Place *rest = *link, **lower = &node->lower, **higher = &node->higher;
    *link = node;
    while (rest) {
        if (rest->sp < node->sp) {
            *lower = rest;
            lower = &rest->higher;
            rest = rest->higher;
        } else {
            *higher = rest;
            higher = &rest->lower;
            rest = rest->lower;
        }
    }
    *lower = *higher = NULL;
}

static void take_out(Place **root, Place *node)
{
    Place **link = root;
    while (*link != node)
        link = node->sp < (*link)->sp ? &(*link)->lower : &(*link)->higher;
    Place *lower = node->lower, *higher = node->higher;
    while (lower && higher) {
        if (priority(lower) > priority(higher)) {
            *link = lower;
            link = &lower->higher;
            lower = lower->higher;
        } else {
            *link = higher;
            link = &higher->lower;
            higher = higher->lower;
        }
    }
    *link = lower ? lower : higher;
    node->parked = NULL;
}

static size_t size_with(unsigned places)
{
    return sizeof(Parked) + places * sizeof(Place);
}

Stack parked_take(Place **root, const Memory *memory, Parked *parked)
{
    for (unsigned i = 0; i < parked->place_count; i++)
        if (parked->places[i].parked)
            take_out(root, &parked->places[i]);
    Stack stack = parked->stack;
    memory->release(parked, size_with(parked->place_count));
    return stack;
}

static void discard(Place **root, const Memory *memory, Parked *parked)
{
    Stack stack = parked_take(root, memory, parked);
    stack_clear(&stack, memory);
}

static Place *place_at(Place *root, uint64_t sp)
{
    Place *place = parked_at_or_below(root, sp);
    return place && place->sp == sp ? place : NULL;
}

/* If the few that it tries are all taken, the stack that has the last one makes way. */
static void give_lost_place(Place **root, const Memory *memory, Parked *parked)
{
    uint64_t sp = map_hash(parked->places[0].sp + parked->stack.depth) % LOST_PLACES;
    for (unsigned tried = 0; tried < MOST_PLACES && place_at(*root, sp); tried++)
        sp = (sp + 1) % LOST_PLACES;
    if (place_at(*root, sp))
        discard(root, memory, place_at(*root, sp)->parked);
    parked->places[0] = (Place){sp, .parked = parked};
    insert(root, &parked->places[0]);
}

static void vacate(Place **root, const Memory *memory, uint64_t sp)
{
    Place *place = place_at(*root, sp);
    if (!place)
        return;
    Parked *parked = place->parked;
    take_out(root, place);
    for (unsigned i = 0; i < parked->place_count; i++)
        if (parked->places[i].parked)
            return;
    if (parked->place_count == 1 || parked->stack.is_ending)
        discard(root, memory, parked);
    else
        give_lost_place(root, memory, parked);
}

void parked_add(Place **root, const Memory *memory, uint64_t sp, Stack stack, bool by_signal)
{
    uint64_t sps[MOST_PLACES] = {sp};
    unsigned count = 1;
    for (Segment segment = {0}; count < MOST_PLACES && stack_next_segment(&stack, &segment);)
        if (segment.start)
            sps[count++] = stack.frames[segment.start - 1].sp;
    for (unsigned i = 0; i < count; i++)
        vacate(root, memory, sps[i]);
    if (place_at(*root, sp)) /* it is among the lost places itself */
        discard(root, memory, place_at(*root, sp)->parked);
    Parked *parked = memory->allocate(size_with(count));
    parked->stack = stack;
    parked->by_signal = by_signal;
    parked->place_count = count;
    for (unsigned i = 0; i < count; i++) {
        parked->places[i] = (Place){sps[i], .parked = place_at(*root, sps[i]) ? NULL : parked};
        if (parked->places[i].parked)
            insert(root, &parked->places[i]);
    }
}

void parked_clear(Place **root, const Memory *memory)
{
    while (*root)
        discard(root, memory, (*root)->parked);
}
