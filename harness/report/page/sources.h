/* The source files that the page's lines are in, by number from 0. */
#ifndef REPORT_PAGE_SOURCES_H
#define REPORT_PAGE_SOURCES_H

#include "report/page/rows.h"

typedef struct PageSources PageSources;

PageSources *page_sources_new(bool reads_files);
void page_sources_free(PageSources *sources);

/* The file's number. It notes for `view` whether the file is missing, or does not fit. */
guint page_sources_number(PageSources *sources, const Profile *profile, guint view,
                          const char *path, int line);

/* Each file, with the text of the PageRows in `lines` and of a few lines around them. */
json_t *page_sources_json(const PageSources *sources, const GArray *lines);

#endif
