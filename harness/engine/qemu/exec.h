/*
 * QEMU hands an exec to the kernel, which knows neither the tree nor the machine. So the plugin
 * makes the exec itself, of a new QEMU. Where it does not, QEMU goes on as ever, and a failure is
 * the kernel's own.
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

/* Ends the exec that led here, if one did. `settings` must last. */
void exec_start(char **settings);

/* `is_counted` if the channel is open. Returns if the call is left to QEMU. */
void exec_before(ExecCall call, bool is_counted);

/* Only for a process that is counted. */
void exec_failed(int error);

#endif
