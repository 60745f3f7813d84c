/* The program's system calls. Most go to the kernel as they are. */
#ifndef ENGINE_NATIVE_RUNTIME_SYSCALLS_H
#define ENGINE_NATIVE_RUNTIME_SYSCALLS_H

#include "engine/native/runtime/thread.h"

/* `block` ends with the call, and may be NULL. The thread's `address` is that after the call. */
void syscalls_serve(Thread *thread, Block *block);

/* Sets the registers as the `syscall` instruction leaves them. */
void syscalls_return(Thread *thread, long result);

#endif
