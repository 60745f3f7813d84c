/*
 * The lock of platform_lock. A borrower shares it but is a process of its own, so one side may be
 * killed with the lock while the other lives on.
 */
#ifndef ENGINE_NATIVE_RUNTIME_LOCK_H
#define ENGINE_NATIVE_RUNTIME_LOCK_H

#include "engine/native/runtime/thread.h"

/* Sends the program's signal. One that may kill a borrower does not find it holding the lock. */
long lock_serve_kill(const Thread *thread, const Syscall *call, int signal_number);

#endif
