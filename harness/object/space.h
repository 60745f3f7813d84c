/* The objects mapped in a live process or a core file. */
#ifndef OBJECT_SPACE_H
#define OBJECT_SPACE_H

#include "object/elf_file.h"

#include <sys/types.h>

typedef struct {
    char *name; /* "process 7", or the core's path */
    size_t word_size;
    bool big_endian;
    GPtrArray *objects; /* ElfFile, read from memory on demand */
    /* The interpreter; or the program itself, if the kernel loaded none. One of `objects`. */
    ElfFile *linker;
    int memory_fd; /* of a process */
    ElfFile *core;
} Space;

/* Reads memory, never the paths: they may be deleted, replaced or in another mount namespace. */
Space *space_open_process(pid_t pid, GError **error);

/* Just the memory of a process: it has no `objects` and no `linker`. */
Space *space_open_memory(pid_t pid, GError **error);

/* Code that the core lacks comes from the file that it names, if that is still the same build. */
Space *space_open_core(const char *path, GError **error);

void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

/* The object whose ELF header is at `start`, or NULL. It reads the rest from memory on demand. */
ElfFile *space_load_object(Space *space, const char *path, uint64_t start);

/* Whether it has no memory any more, as opposed to memory that we may not read. */
bool space_process_has_ended(pid_t pid);

/* Fails if the process has exited, or has run another program, since it was opened. */
bool space_check_alive(const Space *space, GError **error);

bool space_read(const Space *space, uint64_t address, void *buffer, size_t size);

/* Reads a pointer. */
bool space_read_word(const Space *space, uint64_t address, uint64_t *word);

/* In a process only. False unless the string and its end fit. */
bool space_read_string(const Space *space, uint64_t address, char *buffer, size_t size);

/* The object whose file bytes are mapped at `address`, or NULL. */
ElfFile *space_object_at(const Space *space, uint64_t address);

#endif
