/* What the program's system calls tell: of its mappings, its handlers, its forks and its end. */
#ifndef ENGINE_QEMU_SYSCALLS_H
#define ENGINE_QEMU_SYSCALLS_H

#include "arch/guest_abi.h"

enum {
    SYSCALL_ARGUMENTS = 6
};

/* In a process that is not counted only an exec matters, and nothing follows a call. */
void syscalls_before(const GuestAbi *abi, int64_t number, const uint64_t *arguments,
                     bool is_counted);
void syscalls_after(const GuestAbi *abi, int64_t number, int64_t result);

#endif
