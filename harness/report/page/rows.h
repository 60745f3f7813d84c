/*
 * The page's tables. All profiles of a run share them, and a table that grows too long drops its
 * cheapest rows. So memory and the page stay bounded, however many processes the run has.
 */
#ifndef REPORT_PAGE_ROWS_H
#define REPORT_PAGE_ROWS_H

#include "profile/profile.h"

#include <jansson.h>

/* data.js reads these fields in this order. Those that a table has no use for are 0. */
typedef struct {
    uint64_t inclusive, self, calls;
    guint view;             /* which profile, from 0 */
    guint function, callee; /* numbers from functions.h */
    guint place, within;    /* a line and its file; or a frame's own number and its parent's */
} PageRow;

typedef struct {
    GArray *rows; /* PageRow */
    guint most;
    uint64_t dropped;
    uint64_t dearest_dropped; /* every row that is left costs more, so a frame keeps its parent */
} PageRows;

PageRows page_rows_new(guint most);
void page_rows_clear(PageRows *table);
void page_rows_add(PageRows *table, PageRow row);

/* Drops the cheapest rows until no more than `most` are left. */
void page_rows_trim(PageRows *table);

json_t *page_rows_json(const PageRows *table);

#endif
