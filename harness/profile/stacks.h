/*
 * Whole stacks, as a tree of contexts. A context is a function together with the path of calls
 * that led to it. Stacks count the leading event only, and their costs add up to the total.
 * Whoever builds them folds recursion. Two contexts may have the same path, as from two threads.
 */
#ifndef PROFILE_STACKS_H
#define PROFILE_STACKS_H

#include "profile/profile.h"

/* The parent of a context that nothing called. */
#define NO_CONTEXT G_MAXUINT32

typedef struct {
    const Node *node;
    Position call; /* in the parent's function */
    uint64_t calls;
    guint32 parent; /* less than the context's own index, or NO_CONTEXT */
} Context;

/* What a context ran itself within one chain of inlined functions, or outside all of them. */
typedef struct {
    const Inlined *inlined;
    uint64_t cost;
    guint32 context;
} ContextCost;

static inline bool stacks_are_recorded(const Profile *profile)
{
    return profile->contexts->len > 0;
}

/* Returns the context's index. Parents must come before their children. */
guint32 stacks_add_context(Profile *profile, guint32 parent, const Node *node, Position call,
                           uint64_t calls);

/* Any order will do, but the order of the contexts is the quickest. No node's cost changes. */
void stacks_add_cost(Profile *profile, guint32 context, const Inlined *inlined, uint64_t cost);

/* Adds the warning that the run had more than `most_contexts`. */
void stacks_warn_of_limit(Profile *profile, guint most_contexts);

/* The sum of all costs. */
uint64_t stacks_total(const Profile *profile);

void stacks_discard(Profile *profile);

/* For profile_finish: sorts the costs by context, and merges them. */
void stacks_finish(Profile *profile);

#endif
