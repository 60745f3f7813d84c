/* Output files that appear whole or not at all. */
#ifndef UTIL_OUTPUT_H
#define UTIL_OUTPUT_H

#include "util/error.h"

typedef struct Output Output;

/* Whether it is a device, a pipe or a standard stream. "-" is standard output. */
bool output_is_stream(const char *path);

/*
 * Replaces %p, %q{VARIABLE} and %% as Valgrind does, and leaves any other % alone, as it does %p
 * if `pid` is 0. Fails for an unset variable. `has_pid` may be NULL.
 */
char *output_expand_name(const char *format, pid_t pid, bool *has_pid, GError **error);

/* The same, with the variables of another process. */
char *output_expand_name_in(char **environment, const char *format, pid_t pid, bool *has_pid,
                            GError **error);

/*
 * A stream is written in place. A link stays, and the file behind it is replaced, keeping its mode.
 */
Output *output_open(const char *path, GError **error);

/* A failure is kept for output_commit to report. */
void output_append(Output *output, const void *data, size_t size);

bool output_commit(Output *output, GError **error);

/* For a name that was not known in full at the start. A stream stays where it is. */
bool output_commit_as(Output *output, const char *path, GError **error);

/* Removes what was written, unless it was committed. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

bool output_write_file(const char *path, const void *data, size_t size, GError **error);

/*
 * Writes into the file that is there, for a caller who holds it open, and for `appends`. A failed
 * write is taken back.
 */
bool output_write_in_place(const char *path, const void *data, size_t size, bool appends,
                           GError **error);

/* Fails if the file could not be written, and leaves no trace: for a check before long work. */
bool output_check_writable(const char *path, GError **error);

/* Guards against `-o` naming the linker or program by mistake. */
bool output_check_not_binary(const char *path, GError **error);

#endif
