/* The life of a thread, under any engine: its tally, its number, and its profile when it ends. */
#ifndef ENGINE_PROBE_THREADS_H
#define ENGINE_PROBE_THREADS_H

#include "engine/probe/channel.h"
#include "graph/tally.h"

/* Numbers the thread. `tally` is zeroed, or was that of a thread which has ended. */
void threads_begin(Graph *graph, Tally *tally);

/* Closes the thread's calls. With --separate-threads, the command writes its profile now. */
void threads_end(Tally *tally);

typedef struct {
    uint32_t block;
    uint64_t time; /* 0 if the call is not counted */
    Delay delay;
} SyscallStart;

/* `block` is the number of the one that makes the call, or 0 if that was not counted. */
SyscallStart threads_before_syscall(Tally *tally, uint32_t block);
void threads_after_syscall(Tally *tally, SyscallStart start);

/*
 * For an engine whose threads run at once, and which keeps a struct for each. A struct is used
 * again with its tally, so that memory follows the threads that are alive. A new one is zeroed.
 */
void *threads_take_state(size_t size);
void threads_keep_state(void *state);

/* In the child of a fork, where only the thread of `tally` goes on. */
void threads_restart(Tally *tally);

#endif
