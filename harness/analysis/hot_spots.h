/* The functions and source lines of a profile that cost most. */
#ifndef ANALYSIS_HOT_SPOTS_H
#define ANALYSIS_HOT_SPOTS_H

#include "profile/profile.h"

/* The self cost of one source line. */
typedef struct {
    const char *file;
    int line;
    uint64_t self;
    const Node *node; /* the function that ran most of it */
} HotLine;

/* The nodes by self cost, largest first. */
GPtrArray *hot_spots_functions(const Profile *profile);

/* HotLine, largest first. */
GArray *hot_spots_lines(const Profile *profile);

#endif
