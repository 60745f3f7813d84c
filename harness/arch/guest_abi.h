/* What the profiler needs to know of each machine that it runs. */
#ifndef ARCH_GUEST_ABI_H
#define ARCH_GUEST_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    SYSCALL_SIGACTION,
    SYSCALL_RT_SIGACTION,
    SYSCALL_SIGRETURN,
    SYSCALL_RT_SIGRETURN,
    SYSCALL_MMAP,
    SYSCALL_MUNMAP,
    SYSCALL_EXECVE,
    SYSCALL_OTHER
} Syscall;

typedef struct {
    const char *arch;     /* as the module spells it */
    const char *emulator; /* as QEMU does */
    const char *debian_libc;
    size_t word_size;
    bool big_endian;
    unsigned sp; /* the decoder's number for it */
    int syscalls[SYSCALL_OTHER];
    /* Whether a whole block is a stub that lies outside the PLT. May be NULL. */
    bool (*is_stub)(const uint8_t *bytes, size_t size, const char *symbol);
} GuestAbi;

/* NULL for a machine that the profiler does not run. */
const GuestAbi *guest_abi_find(const char *arch);

Syscall guest_abi_syscall(const GuestAbi *abi, int64_t number);

#endif
