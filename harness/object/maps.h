/* The mappings of a process, from /proc or from a core's list of files. */
#ifndef OBJECT_MAPS_H
#define OBJECT_MAPS_H

#include "object/elf_file.h"

typedef struct {
    uint64_t start, end, file_offset;
    bool executable; /* not known of a core */
    char *path;      /* or a name such as "[vdso]"; "" for anonymous memory */
} Mapping;

/* Both return an array of Mapping. The first gives NULL, and sets errno, if it cannot read them. */
GArray *maps_of_thread(pid_t thread);
GArray *maps_of_core(const ElfFile *core);

/* NULL if nothing is mapped there. */
const Mapping *maps_find(const GArray *maps, uint64_t address);

/* The contents of a core's note, or NULL. */
const uint8_t *core_note(const ElfFile *core, uint32_t type, size_t *size);

#endif
