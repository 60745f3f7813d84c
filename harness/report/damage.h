/* Finds a lazy-binding trampoline that a profiler took for an ordinary function. */
#ifndef REPORT_DAMAGE_H
#define REPORT_DAMAGE_H

#include "engine/profile.h"

typedef struct {
    GPtrArray *trampolines; /* Node, the dearest first; empty if the graph is sound */
    uint64_t binds;
    uint64_t bind_cost;   /* with nothing of the functions that were bound */
    bool has_false_edges; /* those hang under a trampoline; else the calls to them are lost */
} Damage;

/* Needs the profile's `linker` for a trampoline with no name. */
Damage damage_find(const Profile *profile);

void damage_clear(Damage *damage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Damage, damage_clear)

/* Whether it has one of glibc's names for them. */
bool damage_is_named_trampoline(const Node *node);

#endif
