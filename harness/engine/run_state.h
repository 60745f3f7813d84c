/* The inside of a run, for the three files that make the launcher up. */
#ifndef ENGINE_RUN_STATE_H
#define ENGINE_RUN_STATE_H

#include "engine/ending.h"
#include "engine/run.h"

struct Run {
    RunRequest request;
    const Engine *engine;
    Session *session;
    Launch launch;
    Study study;

    pid_t child;
    bool has_started, has_ended; /* the first program; the first process */
    int poll_fd;
    GHashTable *tasks;      /* ProcessHeader -> Task */
    GHashTable *by_pid;     /* those of our own namespace, by process id */
    GHashTable *expected;   /* process id -> pidfd, of children that have not asked anything yet */
    GHashTable *reported;   /* the paths that could not be read */
    GArray *questions;      /* uint64_t: the offsets of the processes that wait */
    ProcessHeader *waiting; /* to be let go once its events have been taken */
    GQueue events;
    Event *current;
};

/* Follows any "#!" line. `words` is the command line for `path`. */
bool target_open(Target *target, const Session *session, const char *path, char *const *words,
                 GError **error);
void target_clear(Target *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

Event *run_emit(Run *run, EventKind kind, char *text);

/* `verdict` may be NULL, and so may `trigger` unless it is a dump. */
void run_emit_profiles(Run *run, Task *task, int tally, const char *trigger,
                       const Verdict *verdict);

/* Gives its last profiles, and frees it. `status` is as for ending_judge. */
void run_finish(Run *run, Task *task, const int *status);

/* Returns a pidfd that the run polls, or -1. */
int run_watch(Run *run, pid_t pid);

void run_answer(Run *run, ProcessHeader *process);

#endif
