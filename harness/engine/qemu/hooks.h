/*
 * QEMU lets a plugin watch system calls, but not change them. So the plugin steps in where QEMU
 * passes a call on to this machine: at QEMU's imports from libc, and at its one routine for the
 * calls that may block. Hook only while QEMU has a single thread.
 */
#ifndef ENGINE_QEMU_HOOKS_H
#define ENGINE_QEMU_HOOKS_H

#include <stdbool.h>

/* Every function that we hook takes words and returns one, so this type serves for them all. */
typedef long HookedFunction(long first, ...);

/* Sends QEMU's calls of the import `name` to `hook`. Returns the real function, or NULL. */
HookedFunction *hooks_replace_import(const char *name, HookedFunction *hook);

/*
 * The same for QEMU's safe_syscall_base(pending, number, arguments...), which it uses for open,
 * connect, execve and others. That routine has no symbol, and is found by its bytes.
 */
HookedFunction *hooks_replace_blocking_syscall(HookedFunction *hook);

#endif
