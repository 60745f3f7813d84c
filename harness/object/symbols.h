/* Symbols and source lines of a file, its own or its separate debug file's, through libdw. */
#ifndef OBJECT_SYMBOLS_H
#define OBJECT_SYMBOLS_H

#include "object/elf_file.h"

#include <elfutils/libdwfl.h>

typedef struct {
    const char *name; /* may end in "@VERSION" */
    uint64_t vaddr, size;
    unsigned char type, binding;
} Symbol;

typedef struct Symbols Symbols;

/* Read once, and freed with the file. Never fails: a file with nothing readable has no symbols. */
Symbols *symbols_of(ElfFile *file);

/* The defined symbols, as an array of Symbol whose names last as long as `symbols`. */
GArray *symbols_list(Symbols *symbols);

/* The separate debug file that symbols_list read, or NULL. */
const char *symbols_debug_file(Symbols *symbols);

/* The source file, or NULL. It lasts as long as `symbols`. */
const char *symbols_source(Symbols *symbols, uint64_t vaddr, int *line);

/* A session of libdw that opens no file by itself, and reads only the images reported to it. */
Dwfl *symbols_new_dwfl(void);
Dwfl_Module *symbols_report_image(Dwfl *dwfl, const char *name, GBytes *image, uint64_t start,
                                  uint64_t end);

#endif
