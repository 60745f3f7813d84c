/* Reads Callgrind's format, version 1, whatever wrote it. */
#ifndef PROFILE_READ_CALLGRIND_H
#define PROFILE_READ_CALLGRIND_H

#include "profile/profile.h"
#include "util/error.h"

#include <stdio.h>

/*
 * The profile, finished but not assessed, with the costs of one event: Ir, or else the first. Parts
 * are added up, the levels of a recursion (f, f'2) are one node, and addresses are not kept. A file
 * that was cut short is read as far as it goes, and is `partial`. The error for a malformed one
 * gives the line.
 */
Profile *read_callgrind(const char *path, GError **error);

/* `name` is for messages. */
Profile *read_callgrind_stream(FILE *stream, const char *name, GError **error);

#endif
