/*
 * Gives the tree's file to each system call that takes a path. QEMU's own -L does that for only a
 * few calls, follows absolute links out of the tree, and never looks at a path a second time, so we
 * switch it off. Nothing changes in the program's memory or environment.
 */
#ifndef ENGINE_QEMU_PATH_CALLS_H
#define ENGINE_QEMU_PATH_CALLS_H

/* After tree_start. Returns a list of the calls that could not be hooked, to be freed, or NULL. */
char *path_calls_hook(void);

#endif
