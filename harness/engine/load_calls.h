/* The part of a profile's `loading` that its calls give: constructors, binds and dlopen. */
#ifndef ENGINE_LOAD_CALLS_H
#define ENGINE_LOAD_CALLS_H

#include "engine/task.h"
#include "profile/profile.h"

/* Functions that the probe has recognised by what they do. */
typedef struct {
    uint32_t relocator, lookup;
    GHashTable *dlopen_edges; /* a set of edges, each to a function that takes in a whole dlopen */
} LinkerFunctions;

/*
 * Adds to a `loading` that has its objects. `indexes` gives the index + 1 of each by its path.
 * An entry of `early` may be NULL.
 */
void load_calls_add(Loading *loading, GHashTable *indexes, const Task *task,
                    const LinkerFunctions *functions, Counts *const *all, Counts *const *early,
                    guint count);

#endif
