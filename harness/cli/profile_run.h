/* Runs a program under the profiler, and writes and tells of what comes of it. */
#ifndef CLI_PROFILE_RUN_H
#define CLI_PROFILE_RUN_H

#include "cli/run_files.h"
#include "engine/run.h"

/* Returns only if the program could not be run. Otherwise this process ends as the program did. */
void profile_run(const RunRequest *request, const ProfileOutputs *outputs, GError **error);

#endif
