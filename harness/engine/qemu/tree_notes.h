/*
 * What all the processes of a run must agree on about the tree. It lies in System V shared memory,
 * which a process can reach after an exec with no descriptor, and which ends with the run.
 */
#ifndef ENGINE_QEMU_TREE_NOTES_H
#define ENGINE_QEMU_TREE_NOTES_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    TREE_REMOVAL_SLOTS = 1 << 16
};

typedef struct {
    char first_directory[PATH_MAX]; /* where the user ran the command */
    uint32_t removal_count;
    uint64_t removals[TREE_REMOVAL_SLOTS]; /* a set of hashes of inner paths; 0 is a free slot */
} TreeNotes;

/* For the command. Returns the id, or -1. */
int tree_notes_create(void);

/* NULL if they cannot be reached. */
TreeNotes *tree_notes_attach(int id);

bool tree_notes_have_room(const TreeNotes *notes);
void tree_notes_add_removal(TreeNotes *notes, const char *inner);

/* Whether the path, or a directory above it, has been removed. */
bool tree_notes_is_removed(const TreeNotes *notes, const char *inner);

#endif
