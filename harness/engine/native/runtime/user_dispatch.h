/*
 * Syscall user dispatch, by which Wine gets SIGSYS for the calls that are not its own. Linux tells
 * them apart by their addresses, and it sees only the runtime's, so the setting is kept here.
 */
#ifndef ENGINE_NATIVE_RUNTIME_USER_DISPATCH_H
#define ENGINE_NATIVE_RUNTIME_USER_DISPATCH_H

#include "engine/native/runtime/thread.h"

enum {
    SET_SYSCALL_USER_DISPATCH = 59 /* for prctl; newer than some systems' headers */
};

long user_dispatch_serve(Thread *thread, const Syscall *call);

/* Whether the call gives the thread a signal instead of being made. */
bool user_dispatch_takes(Thread *thread, const Syscall *call, long *result);

/* For a thread that will run without us: gives the kernel the setting. */
void user_dispatch_hand_over(const Thread *thread);

#endif
