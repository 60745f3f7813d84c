/* The root tree of another system, and paths within it. */
#ifndef OBJECT_SYSROOT_H
#define OBJECT_SYSROOT_H

#include "util/error.h"

#define SYSROOT_LOOP " (a loop of links)"
enum {
    SYSROOT_MAX_LINKS = 40 /* as in Linux */
};

/* Chooses the tree for the whole command, as --sysroot does. */
bool sysroot_choose(const char *directory, GError **error);

/* Its real path, or NULL if none was chosen. */
const char *sysroot_chosen(void);

/*
 * Where `path` is, as a process with `root` as its root would find it: no link or ".." leads out of
 * the tree. The file need not exist. After a loop of links, the path ends in SYSROOT_LOOP.
 */
char *sysroot_resolve(const char *root, const char *path);

/* What follows `directory` in `path`, by their text alone. NULL if `path` is elsewhere. */
const char *sysroot_below(const char *directory, const char *path);

/* What the tree calls a file of this machine; NULL if it lies outside, or `root` is NULL. */
char *sysroot_inner_path(const char *root, const char *path);

/*
 * The file that a user or a core means by `path`. One that leads into the chosen tree is resolved
 * within it, and so is an absolute one that the tree has. Any other stays as it is.
 */
char *sysroot_locate(const char *path);

/* The same for a program. A bare name is sought along PATH in the tree, and else stays as it is. */
char *sysroot_locate_program(const char *name);

#endif
