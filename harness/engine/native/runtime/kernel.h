/* System calls with no libc. Each returns what Linux does: an error is a negative errno. */
#ifndef ENGINE_NATIVE_RUNTIME_KERNEL_H
#define ENGINE_NATIVE_RUNTIME_KERNEL_H

#include "engine/native/runtime/scratch.h"

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

enum {
    PAGE = 4096,
    MOST_ERRNO = 4095,
    /* No call returns this: a signal has come first, and the program's call must be made again. */
    NOT_MADE = -512
};

/* The number, and six arguments. */
typedef struct {
    long words[7];
} Syscall;

/* One of the runtime's own, which a seccomp filter of the program's lets through. */
long gate_own_syscall(const Syscall *call);
#define OWN_CALL(...) gate_own_syscall(&(Syscall){{__VA_ARGS__}})

/* One of the program's. The first gives NOT_MADE if a signal waits, or comes while it blocks. */
long gate_syscall(const Syscall *call);
long gate_syscall_anyway(const Syscall *call);

static inline bool is_error(long result)
{
    return result < 0 && result >= -MOST_ERRNO;
}

/* Copies to or from the program's memory. Returns how many bytes it got through before any fault.
 */
size_t gate_copy(void *to, const void *from, size_t size);

/* The same, whatever signals the thread blocks. */
bool read_program(void *to, uint64_t address, size_t size);
bool write_program(uint64_t address, const void *from, size_t size);
void read_program_text(uint64_t address, char *buffer, size_t size);

#endif
