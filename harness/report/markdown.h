/* Other people's text in Markdown. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include <glib.h>
#include <stdbool.h>

/* A span of code, in which not even @name or #12 becomes a link. */
void markdown_append_code(GString *out, const char *text, bool is_in_table);

/* A block of code for `lines`, which are escaped already and end with a newline. */
void markdown_append_block(GString *out, const char *lines);

#endif
