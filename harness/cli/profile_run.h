/* Runs a program under the profiler, and writes and tells of what comes of it. */
#ifndef CLI_PROFILE_RUN_H
#define CLI_PROFILE_RUN_H

#include "engine/run.h"

typedef struct {
    const char *output; /* with %p and the like */
    const char *dot;    /* may be NULL */
    unsigned top;
    bool is_quiet;
} ProfileOutputs;

/* Returns only if the program could not be run. Otherwise this process ends as the program did. */
void profile_run(const RunRequest *request, const ProfileOutputs *outputs, GError **error);

#endif
