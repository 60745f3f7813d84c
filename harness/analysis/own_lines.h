/* The user's own lines that cost most, with the library code that they call. */
#ifndef ANALYSIS_OWN_LINES_H
#define ANALYSIS_OWN_LINES_H

#include "analysis/hot_spots.h"

/*
 * HotLine, largest first. Library code that is inlined counts for the line that called it. A
 * library's function that is not inlined is shared among its callers, by the costs of their calls.
 * Library code that none of the user's lines leads to keeps its own line.
 */
GArray *own_lines_of(const Profile *profile);

#endif
