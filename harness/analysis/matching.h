/* Which function of an old profile is which in a new one. */
#ifndef ANALYSIS_MATCHING_H
#define ANALYSIS_MATCHING_H

#include "profile/profile.h"

typedef enum {
    SIDE_OLD,
    SIDE_NEW,
    SIDES
} Side;

/* One function, with its clones, in both profiles. */
typedef struct {
    const Node *dearest[SIDES]; /* NULL on a side that lacks it */
    GSList *nodes[SIDES];
    uint64_t self[SIDES];
    uint64_t calls[SIDES]; /* without those from one of its clones to another */
} Match;

typedef struct {
    const Profile *profiles[SIDES];
    GArray *matches;        /* Match */
    guint *match_of[SIDES]; /* by node's index: its place in `matches`. Every node has one */
} Matching;

Matching matching_make(const Profile *old, const Profile *new);
void matching_clear(Matching *matching);

/* The node to name the function by. */
static inline const Node *match_node(const Match *match)
{
    return match->dearest[match->dearest[SIDE_NEW] ? SIDE_NEW : SIDE_OLD];
}

#endif
