/* Narrows a cause down from a real function to one that it inlines, used to inline, or relies on.
 */
#ifndef ANALYSIS_INLINED_CAUSE_H
#define ANALYSIS_INLINED_CAUSE_H

#include "analysis/matching.h"
#include "analysis/own_code.h"

/* What one entry of calls adds to the blame of its function, if it is new, or else takes away. */
typedef double CallWorth(const Cost *call, Side side, const void *user);

typedef struct {
    const Node *node;    /* another real function, of the new profile; or NULL */
    const char *inlined; /* within that, or within the holder; or NULL */
} InlinedCause;

/* What is to blame for most of the `blame` of `holder`. */
InlinedCause inlined_cause_find(OwnCode *own, const Match *holder, double blame, CallWorth *worth,
                                const void *user);

#endif
