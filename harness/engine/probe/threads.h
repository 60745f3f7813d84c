/* The life of a thread, under any engine: its tally, its number, and its profile when it ends. */
#ifndef ENGINE_PROBE_THREADS_H
#define ENGINE_PROBE_THREADS_H

#include "graph/tally.h"

/* Numbers the thread. `tally` is zeroed, or was that of a thread which has ended. */
void threads_begin(Graph *graph, Tally *tally);

/* Closes the thread's calls. With --separate-threads, the command writes its profile now. */
void threads_end(Tally *tally);

/*
 * For an engine whose threads run at once, and which keeps a struct for each. A struct is used
 * again with its tally, so that memory follows the threads that are alive. A new one is zeroed.
 */
void *threads_take_state(size_t size);
void threads_keep_state(void *state);

/* In the child of a fork, where only the thread of `tally` goes on. */
void threads_restart(Tally *tally);

#endif
