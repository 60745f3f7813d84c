/*
 * A handler may change the mask in its context, which the kernel then installs. The core ignores
 * that, and musl's pthread_cancel, which relies on it, would take its signal for ever.
 */
#ifndef ENGINE_VALGRIND_SIGNAL_MASK_H
#define ENGINE_VALGRIND_SIGNAL_MASK_H

#include "engine/valgrind/core.h"

void signal_mask_before_syscall(ThreadId thread, UInt number);
void signal_mask_after_sigreturn(ThreadId thread);

#endif
