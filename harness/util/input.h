/* Reads input files without hanging on one that is not a file. */
#ifndef UTIL_INPUT_H
#define UTIL_INPUT_H

#include "util/error.h"

/* Maps a regular, non-empty file, privately. No descriptor stays open. */
GBytes *input_map(const char *path, GError **error);

/* Reads a file or pipe, and stops one byte past `limit`. */
GString *input_read(const char *path, size_t limit, GError **error);

/* The strings of a file such as /proc/PID/environ, which each end in a NUL. None if unreadable. */
char **input_read_words(const char *path);

#endif
