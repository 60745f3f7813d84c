/* The page's functions by number, from 1. A function has the same number in every process. */
#ifndef REPORT_PAGE_FUNCTIONS_H
#define REPORT_PAGE_FUNCTIONS_H

#include "profile/profile.h"

#include <jansson.h>

typedef struct PageFunctions PageFunctions;

PageFunctions *page_functions_new(void);
void page_functions_free(PageFunctions *functions);

/* The number of the node; or, unless `inlined` is NULL, of that function in the node's object. */
guint page_functions_number(PageFunctions *functions, const Node *node, const char *inlined);

/* Describes the function in `list`, at the index of its number, unless it is there or is 0. */
void page_functions_describe(const PageFunctions *functions, guint number, json_t *list);

#endif
