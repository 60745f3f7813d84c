/* Turns located routines into a pattern file that the module has been seen to match. */
#ifndef HOST_LESSON_H
#define HOST_LESSON_H

#include "host/session.h"
#include "learn/located.h"
#include "object/names.h"

/*
 * Fails unless each pattern matches its source exactly once. Says on standard error how each
 * routine was located, and whether the patterns of `known` already have it.
 */
GString *lesson_write(Session *known, const Code *code, const GPtrArray *routines, Names *names,
                      GError **error);

#endif
