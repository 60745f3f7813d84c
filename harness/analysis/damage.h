/* Finds a lazy-binding trampoline that a profiler took for an ordinary function. */
#ifndef ANALYSIS_DAMAGE_H
#define ANALYSIS_DAMAGE_H

#include "profile/profile.h"

typedef struct {
    GPtrArray *trampolines; /* Node, the dearest first */
    uint64_t binds;
    uint64_t bind_cost;   /* without the cost of the functions that were bound */
    bool has_false_edges; /* the bound functions appear as callees of a trampoline */
    /*
     * Something other than libc was bound lazily. Even a -z now program has a few binds, as libc is
     * lazy; but those lead into the linker, so no edge outside it is lost.
     */
    bool has_lost_calls;
} Damage;

/* Needs the profile's `linker`. Trusts a node that `is_trampoline`, unless exits were ignored. */
Damage damage_find(const Profile *profile);

static inline bool damage_is_found(const Damage *damage)
{
    return damage->has_false_edges || damage->has_lost_calls;
}

void damage_clear(Damage *damage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Damage, damage_clear)

/* Whether the node has one of glibc's names for a trampoline. */
bool damage_is_named_trampoline(const Node *node);

#endif
