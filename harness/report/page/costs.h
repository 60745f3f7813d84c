/* The costs that the page shows, gathered from each profile. */
#ifndef REPORT_PAGE_COSTS_H
#define REPORT_PAGE_COSTS_H

#include "report/page/functions.h"
#include "report/page/sources.h"

typedef enum {
    PAGE_FUNCTIONS,
    PAGE_CALLS, /* an inlined function counts as a callee of its holder */
    PAGE_LINES,
    PAGE_FRAMES,
    PAGE_TABLES
} PageTable;

typedef struct {
    PageFunctions *functions;
    PageSources *sources;
    PageRows tables[PAGE_TABLES];
    GHashTable *stacks; /* numbers them from 1; a stack has the same number in every profile */
} PageCosts;

PageCosts page_costs_new(bool holds_source);
void page_costs_clear(PageCosts *costs);

/* `namesakes` gives, by node's index, the node to show it as. */
void page_costs_add(PageCosts *costs, const Profile *profile, guint view,
                    const Node *const *namesakes);

#endif
