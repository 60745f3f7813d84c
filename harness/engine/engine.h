/* What the supervisor needs of an engine, on the command's side. Each engine's folder defines one.
 */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/target.h"

/* The command line that profiles a program. */
typedef struct {
    int store_fd;
    uint64_t lease; /* the offset of its first piece */
    GPtrArray *argv;
    char **environment;
    char *path; /* to run; NULL for the first word */
} Launch;

typedef struct Engine Engine;

/* A traced thread that is about to exec, and where the next program's counts go. */
typedef struct {
    pid_t pid, thread;
    bool is_first_program;
    bool is_own_child;
    const Engine *engine; /* for the next program */
    const Session *session;
    int store_fd;
    uint64_t lease;
    uint64_t *carried; /* in that lease */
} Entering;

struct Engine {
    const char *name, *title; /* for --engine, and for messages */
    bool hears_requests;      /* those of <valgrind/callgrind.h> */

    /* Fails, with the reason, if it cannot run the program. */
    bool (*can_run)(const Target *target, GError **error);

    /* Fills in a launch that has only the store and the program's environment. `executable` may be
     * NULL. */
    bool (*prepare)(Launch *launch, const Target *target, const char *executable, GError **error);

    /* What a process that execs the program should run instead. NULL if it cannot be followed. */
    char *(*follow)(const Target *target, GError **error);

    /*
     * For a launch that ended before the program started: sets the error to say what to do.
     * `was_loaded` if our part of the engine had been heard from.
     */
    void (*diagnose)(bool was_loaded, GError **error);

    /* Of the engine that `prepare` chose. */
    const char *(*version)(void);

    /* For "EXECUTOR does not know the instruction ...; WAY_ROUND". NULL stands for the title. */
    const char *executor;
    const char *way_round_instruction;

    /*
     * For an engine that enters a program after the kernel has started it; else NULL. The first
     * comes before the exec. The second waits for it, and fails only if the program has started
     * and now runs on uncounted.
     */
    bool (*seize)(pid_t thread, GError **error);
    bool (*enter)(const Entering *entering, GError **error);
};

extern const Engine native_engine, valgrind_engine, qemu_engine;

/* Whether this processor has all that a CpuLevel promises. */
bool native_has_level(unsigned level);

static inline void launch_add(Launch *launch, const char *word)
{
    g_ptr_array_add(launch->argv, g_strdup(word));
}

#endif
