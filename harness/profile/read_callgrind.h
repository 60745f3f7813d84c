/* Reads Callgrind's format, version 1, whatever wrote it. */
#ifndef PROFILE_READ_CALLGRIND_H
#define PROFILE_READ_CALLGRIND_H

#include "profile/profile.h"
#include "util/error.h"

/*
 * Returns the profile, finished but not assessed. The file may be gzipped, and "-" is standard
 * input. All its events are kept; the leading one is Ir, or else the first. Parts are added up, the
 * levels of a recursion (f, f'2) become one node, and addresses are dropped.
 * A file that was cut short is read as far as it goes, and is `partial`. The error for a malformed
 * one gives the line.
 */
Profile *read_callgrind(const char *path, GError **error);

/* The same for a descriptor, which it closes. `name` is for messages. */
Profile *read_callgrind_descriptor(int fd, const char *name, GError **error);

/* Reads a regular file only as far as its first "events:" line, so the result has no costs. */
Profile *read_callgrind_header(const char *path, GError **error);

/* What messages call the file at `path`. */
const char *read_callgrind_name(const char *path);

#endif
