/* Paths and symbol names are other people's text; this keeps them text. */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Valid UTF-8 on one line, with control characters as \xNN or \uNNNN. */
char *text_escape(const char *text);

/* Appends formatted text, escaped, and a newline. */
void text_append_line(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The text as one shell word, quoted only if it needs to be. */
char *text_shell_word(const char *text);

/* The glob has `*` and `?`. GLib's own matcher aborts on text that is not UTF-8. */
bool text_matches(const char *glob, const char *text);

json_t *text_json_string(const char *text);
json_t *text_json_address(guint64 address);

/* Appends the value on one line, and releases it. */
void text_append_json(GString *out, json_t *value);

#endif
