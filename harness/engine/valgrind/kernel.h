/* Stands between the core and the kernel, and keeps our own calls out of the program's seccomp
 * filter. */
#ifndef ENGINE_VALGRIND_KERNEL_H
#define ENGINE_VALGRIND_KERNEL_H

#include "engine/valgrind/core.h"

/* A call of our own. Returns what Linux does: an error is a negative errno. */
long kernel_call(long number, long a1, long a2, long a3, long a4);

/* The same for a call that is made on the program's behalf, and that its filter should judge. */
long kernel_call_for_program(long number, long a1, long a2, long a3);

/* Around any system call of the program's. */
void kernel_before_syscall(UInt number);
void kernel_after_syscall(void);

/* The program has ended. The core may yet raise the signal that ended it. */
void kernel_note_end(void);

#endif
