/* The objects mapped in a live process or a core file. */
#ifndef OBJECT_SPACE_H
#define OBJECT_SPACE_H

#include "object/elf_file.h"

#include <elfutils/libdwfl.h>

typedef struct {
    char *name; /* "process 7", or the core's path */
    Dwfl *dwfl;
    GPtrArray *objects; /* ElfFile, read from memory on demand */
    /* The interpreter; or the program itself, if the kernel loaded none. One of `objects`. */
    ElfFile *linker;
    GHashTable *images; /* GBytes that libdw reads objects from */
    int memory_fd;      /* of a process */
    ElfFile *core;
} Space;

/* Reads memory, never the paths: they may be deleted, replaced or in another mount namespace. */
Space *space_open_process(pid_t pid, GError **error);

/* Code that the core lacks comes from the file that it names, if that is still the same build. */
Space *space_open_core(const char *path, GError **error);

void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

/* Catches up with dlopen and dlclose, through a thread that is alive. Keeps unchanged objects, and
 * all of them if it fails. */
bool space_refresh(Space *space, pid_t thread, GError **error);

/* Fails if the process has exited, or has run another program, since it was opened. */
bool space_check_alive(const Space *space, GError **error);

bool space_read(const Space *space, uint64_t address, void *buffer, size_t size);

/* Reads a pointer of the linker's size and byte order. */
bool space_read_word(const Space *space, uint64_t address, uint64_t *word);

/* In a process only. False unless the string and its end fit. */
bool space_read_string(const Space *space, uint64_t address, char *buffer, size_t size);

/* The object whose file bytes are mapped at `address`, or NULL. */
ElfFile *space_object_at(const Space *space, uint64_t address);

/* The trampolines that the linker has put in the objects' slots, as distinct uint64_t addresses. */
GArray *space_active_resolvers(const Space *space);

#endif
