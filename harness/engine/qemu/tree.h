/*
 * Makes QEMU's -L work on a root tree as it comes from a board. QEMU puts the tree before each
 * absolute path and sees whether the file is there, so an absolute link leads out to this machine,
 * and it forgets the tree for statx and faccessat. It has no hook for either, so we replace three
 * slots of its GOT. Nothing changes in the program's memory or environment.
 */
#ifndef ENGINE_QEMU_TREE_H
#define ENGINE_QEMU_TREE_H

#include <stdbool.h>

/* Both must last. `libraries` may be NULL. False if this QEMU finds files in some other way. */
bool tree_start(const char *root, const char *libraries);

#endif
