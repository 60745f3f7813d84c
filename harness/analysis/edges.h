/* The calls between functions, with all the call sites of each pair added up. */
#ifndef ANALYSIS_EDGES_H
#define ANALYSIS_EDGES_H

#include "profile/profile.h"

typedef struct {
    const Node *caller, *callee;
    uint64_t calls, inclusive;
    Position site; /* of the dearest call */
} CallEdge;

/* An array of CallEdge, the dearest first. */
GArray *edges_of_profile(const Profile *profile);

/* To build such an array from chosen calls: add each, and then merge. */
GArray *edges_new(void);
void edges_add(GArray *edges, const Node *caller, const Node *callee, const Cost *cost);
void edges_merge(GArray *edges);

/* The same, but calls from different lines stay apart. */
void edges_merge_by_line(GArray *edges);

#endif
