/* Standard output is for results, and standard error for messages. */
#ifndef REPORT_MESSAGES_H
#define REPORT_MESSAGES_H

#include "util/error.h"

/* Prints "rtldsig: " and one escaped line on standard error. */
void message_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, as a callback. */
void message_log(const char *line);

/* Returns the exit status that the error calls for. */
int message_print_error(const GError *error);

/* Writes to standard output and flushes it. */
bool print_result(const GString *text, GError **error);

#endif
