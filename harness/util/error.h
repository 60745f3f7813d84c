/* Errors in the harness are GErrors whose message is ready to show. */
#ifndef UTIL_ERROR_H
#define UTIL_ERROR_H

#include <errno.h>
#include <glib.h>
#include <stdbool.h>

/* Exit statuses of the command itself. */
enum {
    EXIT_NOT_FOUND = 1,
    EXIT_ERROR = 2,
    EXIT_CANNOT_RUN = 126,
    EXIT_NO_SUCH_PROGRAM = 127
};

/* Each sets the error, and is false. The error's code is the exit status that it calls for. */
#define fail_with(error, status, ...)                                                              \
    (g_set_error(error, g_quark_from_static_string("rtldsig"), status, __VA_ARGS__), false)
#define fail(error, ...) fail_with(error, EXIT_ERROR, __VA_ARGS__)
#define fail_errno(error, subject) fail(error, "%s: %s", subject, g_strerror(errno))

#endif
