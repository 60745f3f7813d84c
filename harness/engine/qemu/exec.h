/*
 * QEMU hands an exec to the kernel, which cannot run a foreign program or find its linker in the
 * tree. So the plugin steps in first, and execs a new QEMU to run that program. If it need not or
 * cannot, QEMU makes the call as usual, and the program gets the kernel's own error.
 */
#ifndef ENGINE_QEMU_EXEC_H
#define ENGINE_QEMU_EXEC_H

#include <stdbool.h>
#include <stdint.h>

/* The arguments of execveat. */
typedef struct {
    int directory;
    uint64_t path, words, environment; /* in the program's memory */
    unsigned flags;
} ExecCall;

/* Restores the signal mask, if this QEMU was started by an exec of ours. `settings` must last. */
void exec_start(char **settings);

/* `is_counted` if the channel is open. Returns if the call is left to QEMU. */
void exec_before(ExecCall call, bool is_counted);

/* Only for a process that is counted. */
void exec_failed(int error);

#endif
