/*
 * Which file a program means by a path, when it runs from a root tree. docs/board.md has the rule.
 * An "inner" path is one as the board would have it: "/etc/passwd" for TREE/etc/passwd.
 */
#ifndef ENGINE_QEMU_TREE_H
#define ENGINE_QEMU_TREE_H

#include <stdbool.h>

/* What a call does with the links in its path. */
typedef enum {
    LINKS_FOLLOW,      /* as stat */
    LINKS_KEEP_LAST,   /* as lstat, which still follows "link/" */
    LINKS_NAME_ITSELF, /* as unlink and mkdir, which do not */
    LINKS_REFUSE       /* as openat2 with RESOLVE_NO_SYMLINKS */
} Links;

/*
 * The strings must last. `libraries` is the directory of the tree's linker, or NULL. `notes` is the
 * id from tree_notes_create. Returns false if the notes cannot be reached; the rest still works.
 */
bool tree_start(const char *root, const char *libraries, int notes);

/*
 * The path to give this machine's kernel, with the same `directory`, in place of `path`. With no
 * tree that is a copy. NULL, with errno set, if the call must fail.
 */
char *tree_locate(int directory, const char *path, Links links);

/* Whether a removal can still be noted. If not, the call that would make it must fail. */
bool tree_can_note_removal(void);

/* The program has removed or renamed `path`, which tree_locate turned into `located`. */
void tree_note_removal(int directory, const char *path, const char *located);

void tree_note_directory_change(void);

/* What to tell the program that its directory is: `real` itself, or its inner path. */
const char *tree_name_directory(const char *real);

#endif
