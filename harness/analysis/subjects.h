/* The functions that a user asks about by name. */
#ifndef ANALYSIS_SUBJECTS_H
#define ANALYSIS_SUBJECTS_H

#include "analysis/hot_spots.h"

/* A real function, or else all the places where a function is inlined. */
typedef struct {
    const Node *node; /* NULL for an inlined function */
    const char *name;
    uint64_t self, inclusive, calls;
} Subject;

static inline Subject subject_of_node(const Node *node)
{
    return (Subject){node, node->name, node->self, node->inclusive, node->calls};
}

/*
 * An array of Subject, largest first. `glob` may have * and ?, and may leave off a name's
 * return type, template arguments, parameters, symbol version or clone suffix. If nothing matches
 * so, it may also leave off the namespace.
 */
GArray *subjects_find(const Profile *profile, const char *glob, Order order);

/* By node's index: whether the node is one of the subjects, or has one inlined into it. */
bool *subjects_mark_nodes(const Profile *profile, const GArray *subjects);

/*
 * Whether a cost of `holder` at `position` belongs to the subject. If so, `*entry` is the link by
 * which the subject is inlined there, or NULL for a real function.
 */
bool subject_has(const Subject *subject, const Node *holder, Position position,
                 const Inlined **entry);

#endif
