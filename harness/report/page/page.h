/* One HTML file that shows a run, or a comparison, and needs no other file and no network. */
#ifndef REPORT_PAGE_PAGE_H
#define REPORT_PAGE_PAGE_H

#include "analysis/comparison.h"

typedef struct Page Page;

/* Without `holds_source`, no source file is read, and lines have only their numbers and costs. */
Page *page_new(bool holds_source);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

/* Adds one process, thread or dump of the run. The profile may be freed afterwards. */
void page_add(Page *page, const Profile *profile, const char *path);

/*
 * Adds a comparison, which may be freed afterwards. A page has profiles or comparisons, never both.
 * `name` is the benchmark's, or NULL if this is the only comparison.
 */
void page_add_comparison(Page *page, const Comparison *comparison, const char *name,
                         char *const paths[SIDES]);

/* For a run that lacks files. `why` follows "partial: ". */
void page_mark_partial(Page *page, const char *why);

/* The whole file. If it would be too large, the cheapest details are left out, and it says so. */
GString *page_text(Page *page);

#endif
