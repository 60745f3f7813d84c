/* Changes to how objects are linked, each with what it would save. */
#ifndef ANALYSIS_STARTUP_ADVICE_H
#define ANALYSIS_STARTUP_ADVICE_H

#include "analysis/startup/members.h"

typedef enum {
    ADVICE_SYMBOLIC,
    ADVICE_AS_NEEDED,
    ADVICE_RELR,
    ADVICE_SEARCH_PATH,
    ADVICE_BIND_NOW,
    ADVICE_KINDS
} AdviceKind;

typedef struct {
    AdviceKind kind;
    const char *object; /* for ADVICE_AS_NEEDED, the library to drop */
    int64_t change;     /* an estimate for the whole run, if this alone were done */
    const char *flag;   /* or the variable to set */
    GPtrArray *relink;  /* the paths of the objects to link again; empty if none is */
    char *reason;       /* a sentence or two on why it saves */
} Advice;

/* An array of Advice that frees what they own. */
GArray *advice_list_new(void);

/* Returns the new item, which is to relink its object. It takes over `reason`. */
Advice *advice_add(GArray *list, AdviceKind kind, const Member *member, double saving,
                   const char *flag, char *reason);

/*
 * Adds all that would pay, the greatest saving first. `totals` has the cost of each member, and
 * `whole` that of all linking.
 */
void advice_find(GArray *list, Members *members, const uint64_t *totals, uint64_t whole);

#endif
