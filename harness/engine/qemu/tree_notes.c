#include "engine/qemu/tree_notes.h"

#include <stddef.h>
#include <sys/shm.h>
#include <unistd.h>

TreeNotes *tree_notes_attach(int id)
{
    struct shmid_ds status;
    if (shmctl(id, IPC_STAT, &status) < 0 || status.shm_segsz != sizeof(TreeNotes))
        return NULL;
    TreeNotes *notes = shmat(id, NULL, 0);
    return (intptr_t)notes == -1 ? NULL : notes;
}

/* Linux lets processes attach a removed segment for as long as one, the command, still has it. */
int tree_notes_create(void)
{
    int id = shmget(IPC_PRIVATE, sizeof(TreeNotes), 0600);
    TreeNotes *notes = tree_notes_attach(id);
    shmctl(id, IPC_RMID, NULL);
    if (notes && !getcwd(notes->first_directory, sizeof notes->first_directory))
        notes->first_directory[0] = '\0';
    return notes ? id : -1;
}

/* FNV-1a, one byte at a time, so that each directory's hash is met on the way to the file's. */
static const uint64_t empty_hash = UINT64_C(0xcbf29ce484222325);

static uint64_t extend_hash(uint64_t hash, char byte)
{
    return (hash ^ (uint8_t)byte) * UINT64_C(0x100000001b3);
}

/* The slot that has the hash, or else the free one where it belongs. */
static size_t find_slot(const TreeNotes *notes, uint64_t hash)
{
    size_t slot = hash % TREE_REMOVAL_SLOTS;
    for (size_t tries = 0; tries < TREE_REMOVAL_SLOTS; tries++) {
        uint64_t held = __atomic_load_n(&notes->removals[slot], __ATOMIC_RELAXED);
        if (!held || held == hash)
            break;
        slot = (slot + 1) % TREE_REMOVAL_SLOTS;
    }
    return slot;
}

bool tree_notes_have_room(const TreeNotes *notes)
{
    return __atomic_load_n(&notes->removal_count, __ATOMIC_RELAXED) < TREE_REMOVAL_SLOTS / 8 * 7;
}

void tree_notes_add_removal(TreeNotes *notes, const char *inner)
{
    uint64_t hash = empty_hash;
    for (; *inner; inner++)
        hash = extend_hash(hash, *inner);
    for (size_t tries = 0; tries < TREE_REMOVAL_SLOTS; tries++) {
        uint64_t held = 0;
        if (__atomic_compare_exchange_n(&notes->removals[find_slot(notes, hash)], &held, hash,
                                        false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            __atomic_fetch_add(&notes->removal_count, 1, __ATOMIC_RELAXED);
        if (!held || held == hash)
            return;
    }
}

bool tree_notes_is_removed(const TreeNotes *notes, const char *inner)
{
    for (uint64_t hash = empty_hash; *inner;) {
        hash = extend_hash(hash, *inner++);
        if ((!*inner || *inner == '/') &&
            __atomic_load_n(&notes->removals[find_slot(notes, hash)], __ATOMIC_RELAXED) == hash)
            return true;
    }
    return false;
}
