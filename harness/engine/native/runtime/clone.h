/*
 * The start and end of threads and processes. A child that shares its parent's memory, as after
 * vfork, shares its graph too. So until its exec it is counted as one of the parent's threads.
 */
#ifndef ENGINE_NATIVE_RUNTIME_CLONE_H
#define ENGINE_NATIVE_RUNTIME_CLONE_H

#include "engine/native/runtime/thread.h"

/* For clone, clone3, fork and vfork. */
long clone_serve(Thread *thread, Syscall *call);

/* For exit and exit_group. */
long clone_serve_exit(Thread *thread, const Syscall *call);

/* gates.S calls it, on the new thread's stack. */
void clone_start_child(Thread *thread);

#endif
