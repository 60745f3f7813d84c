#include "report/messages.h"

#include "util/text.h"

#include <stdio.h>

void message_log(const char *line)
{
    g_autofree char *escaped = text_escape(line);
    fprintf(stderr, "rtldsig: %s\n", escaped);
}

void message_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    message_log(line);
}

int message_print_error(const GError *error)
{
    message_log(error->message);
    return error->code;
}

bool print_result(const GString *text, GError **error)
{
    if (fwrite(text->str, 1, text->len, stdout) != text->len || fflush(stdout) != 0)
        return fail_errno(error, "cannot write to standard output");
    return true;
}
