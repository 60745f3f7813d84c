/*
 * Times the runtime linker's work on each object by its system calls, and so needs no symbols.
 * glibc opens, maps and closes each library in turn. Later it relocates each in turn, and ends each
 * by making its RELRO pages read-only.
 */
#ifndef ENGINE_PROBE_LINKER_WATCH_H
#define ENGINE_PROBE_LINKER_WATCH_H

#include "graph/tally.h"

/* Call it after each of the program's system calls, with five arguments or more, and a
 * negative errno as the result of one that has failed. */
void linker_watch_syscall(const Tally *tally, int64_t number, const uint64_t *arguments,
                          int64_t result);

#endif
