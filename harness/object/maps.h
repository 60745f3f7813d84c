/* The mappings of a process, from /proc or from a core. */
#ifndef OBJECT_MAPS_H
#define OBJECT_MAPS_H

#include "object/elf_file.h"

typedef struct {
    uint64_t start, end, file_offset;
    bool executable;
    bool may_change; /* it is writable or shared; not known of a core */
    char *path;      /* or a name such as "[vdso]"; "" for anonymous memory */
    uint64_t inode;  /* not known of a core */
} Mapping;

/* Each returns an array of Mapping, by address. NULL, with errno, if they cannot be read. */
GArray *maps_of_thread(pid_t thread);

/* Those up to `address`, and as many again, so that asking for ever more stays cheap. */
GArray *maps_of_thread_past(pid_t thread, uint64_t address);

/* One for each segment. A core need not list its files, and then objects have no path. */
GArray *maps_of_core(const ElfFile *core);

bool mapping_may_be_elf(const Mapping *mapping);

/* NULL if nothing is mapped there. */
const Mapping *maps_find(const GArray *maps, uint64_t address);

/* The contents of a core's note, or NULL. */
const uint8_t *core_note(const ElfFile *core, uint32_t type, size_t *size);

#endif
