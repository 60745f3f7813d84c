/* Finds a process that lives in a namespace of process ids, and so knows itself by another id. */
#ifndef ENGINE_NAMESPACE_H
#define ENGINE_NAMESPACE_H

#include "engine/lease.h"

/* The id here of the process that calls itself `own_pid` and has that lease mapped; or 0. */
pid_t namespace_find_process(pid_t own_pid, const Lease *lease);

/* The id here of the thread of process `pid` that calls itself `own_tid`; or 0. */
pid_t namespace_find_thread(pid_t pid, pid_t own_tid);

#endif
