/* Warns when QEMU refuses or ignores a system call that the kernel would have carried out. */
#ifndef ENGINE_QEMU_REFUSALS_H
#define ENGINE_QEMU_REFUSALS_H

#include "arch/guest_abi.h"

/* After each call. A process gives each warning once. */
void refusals_check(const LimitedSyscalls *limited, int64_t number, const uint64_t *arguments,
                    int64_t result);

#endif
