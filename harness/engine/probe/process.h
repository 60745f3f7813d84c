/* The life of a process, under any engine: its forks, its execs and its end. */
#ifndef ENGINE_PROBE_PROCESS_H
#define ENGINE_PROBE_PROCESS_H

#include "engine/probe/protocol.h"
#include "graph/tally.h"

/* What the child needs. It cannot read the parent's counts, since the parent runs on. */
typedef struct {
    Extent lease;
    Token position;
    bool is_uninstrumented;
} Fork;

/* The engine holds the lock from here until the fork is made, so the child gets a whole graph. */
Fork process_before_fork(const Tally *tally);

/* `result` is that of the system call. */
void process_after_fork(Fork fork, long result);
void process_start_child(Fork fork, Tally *tally);

/* Who makes an exec, for an engine that the command brings into the next program itself. */
typedef struct {
    int borrower; /* its process id, if it is another process that runs in this one's memory; or 0
                   */
    int thread;
    uint64_t carried[CARRIED_WORDS]; /* the engine's, for the next program */
} Caller;

/*
 * `caller` may be NULL. `descriptor` is as for ASK_EXEC. Returns the offset of the next program's
 * lease, or 0 if the exec is not to be followed. `how`, of PROTOCOL_TEXT bytes, gets what the
 * engine's `follow` said.
 */
uint64_t process_before_exec(const Caller *caller, const char *path, int descriptor, char *how);

/* The engine could not be started for the next program, which will now be tried without it. */
void process_exec_not_followed(int error);
void process_exec_failed(int borrower);

/* `signal` is for ENDING_SIGNAL. */
void process_note_ending(Ending ending, int signal);

#endif
