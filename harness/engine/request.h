/* What the user has asked `profile` to run. */
#ifndef ENGINE_REQUEST_H
#define ENGINE_REQUEST_H

#include "engine/engine.h"
#include "locate/session.h"
#include "util/text.h"

typedef struct {
    SessionOptions session;
    char **command, **environment;
    const Engine *engine;   /* NULL: the first that can run the program */
    const char *executable; /* the engine's, or NULL */
    /* Each has patterns of function names, or is NULL. */
    const GPtrArray *toggles, *zeroes_before, *dumps_before, *dumps_after;
    char **unfollowed;     /* patterns of the paths that `follows_exec` leaves out; may be NULL */
    uint64_t syscall_unit; /* of sysTime, in nanoseconds; 0 if system calls are not counted */
    unsigned cpu_level;    /* a CpuLevel */
    bool ignores_exits, follows_exec, separates_threads, has_addresses;
    bool is_stable, records_stacks;
    bool starts_uncollected, starts_uninstrumented;
    /*
     * As under Valgrind: the program takes the command's place, its requests are heard, and no
     * process ends before its profiles have been taken. The run goes on in a new process, and ends
     * with EVENT_IDLE alone.
     */
    bool stands_in_for_valgrind;
} RunRequest;

static inline bool request_follows(const RunRequest *request, const char *path)
{
    for (char **glob = request->unfollowed; glob && *glob; glob++)
        if (text_matches(*glob, path))
            return false;
    return request->follows_exec;
}

#endif
