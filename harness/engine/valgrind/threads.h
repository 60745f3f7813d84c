/*
 * Keeps the follower on the thread that is running, through switches, signals, forks and the
 * program's requests. Valgrind runs one thread at a time, so all share one tally, unless they are
 * to be kept apart.
 */
#ifndef ENGINE_VALGRIND_THREADS_H
#define ENGINE_VALGRIND_THREADS_H

#include "engine/valgrind/core.h"
#include "graph/follow_sp.h"

/* The generated code finds these at fixed addresses. */
extern SpShared stacks;
extern Tally running;

/* Whether new translations count. */
extern bool is_instrumenting;

/* A block that ends with a request. As in Callgrind, it is counted once that has taken effect. */
extern Token requesting_block;

/* The number of the block that is making a system call, or 0. */
extern uint32_t calling_block;

void threads_track(void);
void threads_start(Graph *graph, Site (*find_site)(uint64_t address));

/* The thread is about to end itself. */
void threads_note_exit(ThreadId id);

/* Before and after any system call of the program's. */
void threads_note_syscall(ThreadId id);
void threads_note_result(ThreadId id, SysRes result);

#endif
