/* Turns located routines into a pattern file that the module has been seen to match. */
#ifndef LEARN_PATTERN_FILE_H
#define LEARN_PATTERN_FILE_H

#include "locate/candidate.h"
#include "locate/session.h"
#include "object/names.h"

/*
 * Fails unless each pattern matches its source exactly once. Says on standard error how each
 * routine was located, and whether the patterns of `known` already have it.
 */
GString *pattern_file_write(Session *known, const Code *code, const GPtrArray *routines,
                            Names *names, GError **error);

#endif
