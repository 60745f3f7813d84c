/* Reads pattern files, for the build and at run time alike. docs/patterns.md gives the format. */
#ifndef RTLDSIG_PARSER_H
#define RTLDSIG_PARSER_H

#include "matcher/table.h"

/* As patterns_add in rtldsig.h. */
int rtldsig_parser_load(struct table *table, const struct rtldsig_options *host, const char *origin,
                        const char *text, size_t length);

#endif
