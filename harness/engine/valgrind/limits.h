/*
 * Valgrind stands in for the kernel on two limits, of descriptors and of the stack, and is stricter
 * than it. These make the program find them as it would by itself.
 */
#ifndef ENGINE_VALGRIND_LIMITS_H
#define ENGINE_VALGRIND_LIMITS_H

#include "engine/valgrind/core.h"

/* Before the core looks at them, and after. */
void limits_prepare(void);
void limits_start(void);

/* Around any system call of the program's. */
void limits_before_syscall(UInt number, const UWord *arguments);
void limits_after_syscall(SysRes result);

/* Before an exec: gives the kernel the limits as the program last set them. */
void limits_hand_over(void);

#endif
