/* Watches the program's system calls for new mappings, signal handlers, forks and execs. */
#ifndef ENGINE_QEMU_SYSCALLS_H
#define ENGINE_QEMU_SYSCALLS_H

#include "arch/guest_abi.h"

enum {
    SYSCALL_ARGUMENTS = 6
};

/* If the process is not counted, syscalls_before handles only execs; do not call syscalls_after. */
void syscalls_before(const GuestAbi *abi, int64_t number, const uint64_t *arguments,
                     bool is_counted);
void syscalls_after(const GuestAbi *abi, int64_t number, int64_t result);

#endif
