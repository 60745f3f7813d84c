/*
 * The page's tables. All profiles of a run share them, and a table that grows too long drops its
 * cheapest rows. So memory and the page stay bounded, however many processes the run has. A row
 * that is cheap in each of a thousand processes can be dear in their sum, so dropped rows are added
 * up in a second table, which only the view of the whole run reads.
 */
#ifndef REPORT_PAGE_ROWS_H
#define REPORT_PAGE_ROWS_H

#include "profile/profile.h"

#include <jansson.h>

/* The `view` of a sum of dropped rows. */
#define PAGE_NO_VIEW G_MAXINT

/* data.js reads these fields in this order. Those that a table has no use for are 0. */
typedef struct {
    uint64_t inclusive, self, calls;
    guint view;             /* which profile, from 0 */
    guint function, callee; /* numbers from functions.h */
    guint place, within;    /* a line and its file; or the numbers of a stack and of its parent */
} PageRow;

typedef struct {
    GArray *rows; /* PageRow */
    uint64_t dropped, dearest_dropped;
} PageRowList;

typedef struct {
    guint most;
    PageRowList single; /* each costs more than any dropped one, so a frame keeps its parent */
    PageRowList summed;
} PageRows;

PageRows page_rows_new(guint most);
void page_rows_clear(PageRows *table);
void page_rows_add(PageRows *table, PageRow row);

/* An array of the PageRows that `most` allows, with each stack after its parent. */
GArray *page_rows_kept(PageRows *table, bool with_sums);

/* `kept` is the result of page_rows_kept. */
json_t *page_rows_json(const PageRows *table, const GArray *kept);

#endif
