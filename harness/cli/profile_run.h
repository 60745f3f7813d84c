/* Runs a program under the profiler, and writes a file for each of its processes. */
#ifndef CLI_PROFILE_RUN_H
#define CLI_PROFILE_RUN_H

#include "locate/session.h"

typedef struct {
    SessionOptions session;
    char **command;
    const char *output, *dot, *qemu, *sysroot; /* each may be NULL */
    bool follow_exits;
} ProfileRequest;

/* Returns only if the program could not be run. Otherwise this process ends as the program did. */
void profile_run(const ProfileRequest *request, GError **error);

#endif
