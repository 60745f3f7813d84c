/* Runs a program under one of our engines, so that its caller sees what Callgrind would show. */
#ifndef CLI_VALGRIND_STAND_IN_H
#define CLI_VALGRIND_STAND_IN_H

#include "cli/valgrind/settings.h"
#include "locate/session.h"

enum {
    EXIT_OF_VALGRIND = 1 /* for any failure of its own */
};

/*
 * False, with `why_not`, if no engine can run the program; nothing has been written then. Otherwise
 * the program takes this process's place, and the call returns in another when the run is over.
 */
#ifdef HAVE_PROFILER
bool stand_in(const Settings *settings, const SessionOptions *session, GError **why_not,
              GError **error);
#else
#define stand_in(settings, session, why_not, error)                                                \
    fail(why_not, "rtldsig's engines work only on a 64-bit machine")
#endif

#endif
