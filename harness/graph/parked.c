#include "graph/parked.h"

static size_t priority(const Parked *node)
{
    return map_hash(map_hash(node->sp));
}

Parked *parked_at_or_below(Parked *root, uint64_t sp)
{
    Parked *best = NULL;
    for (Parked *node = root; node; node = node->sp <= sp ? node->higher : node->lower)
        if (node->sp <= sp)
            best = node;
    return best;
}

void parked_add(Parked **root, const Memory *memory, uint64_t sp, Stack stack, bool by_signal)
{
    Parked *node = parked_at_or_below(*root, sp);
    if (node && node->sp == sp) {
        stack_clear(&node->stack, memory);
        node->stack = stack;
        node->by_signal = by_signal;
        return;
    }
    node = memory->allocate(sizeof *node);
    *node = (Parked){sp, by_signal, stack, NULL, NULL};
    Parked **link = root;
    while (*link && priority(*link) > priority(node))
        link = sp < (*link)->sp ? &(*link)->lower : &(*link)->higher;

    /* The subtree that it displaces is split between its two sides. */
    Parked *rest = *link, **lower = &node->lower, **higher = &node->higher;
    *link = node;
    while (rest) {
        if (rest->sp < sp) {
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

Stack parked_take(Parked **root, const Memory *memory, Parked *node)
{
    Parked **link = root;
    while (*link != node)
        link = node->sp < (*link)->sp ? &(*link)->lower : &(*link)->higher;
    Parked *lower = node->lower, *higher = node->higher;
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
    Stack stack = node->stack;
    memory->release(node, sizeof *node);
    return stack;
}

void parked_clear(Parked **root, const Memory *memory)
{
    while (*root) {
        Stack stack = parked_take(root, memory, *root);
        stack_clear(&stack, memory);
    }
}
