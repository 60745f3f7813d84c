/* The symbols of a file: its own, its separate debug file's, or those of its Go table. */
#ifndef OBJECT_SYMBOLS_H
#define OBJECT_SYMBOLS_H

#include "object/elf_file.h"

#include <elfutils/libdwfl.h>

typedef struct {
    const char *name; /* may end in "@VERSION" */
    uint64_t vaddr, size;
    unsigned char type, binding;
} Symbol;

typedef struct Symbols {
    ElfFile *file;
    ElfFile *debug_file;      /* NULL until it has been sought and found */
    char *refused_debug_file; /* one that has the right name but does not belong; or NULL */
    bool was_debug_file_sought;
    bool is_stripped;    /* symbols_list found only those that the runtime linker needs */
    Dwfl_Module *module; /* libdw's view of the file that has the symbol table */
    Dwfl *dwfl;
    struct DebugInfo *debug_info; /* of names/debug_info.h, which is freed with this */
    GDestroyNotify free_debug_info;
} Symbols;

/* Read once, and freed with the file. Never fails: a file with nothing readable has no symbols. */
Symbols *symbols_of(ElfFile *file);

/* The defined symbols, as an array of Symbol whose names last as long as `symbols`. */
GArray *symbols_list(Symbols *symbols);

/* The separate debug file that symbols_list read, or NULL. */
const char *symbols_debug_file(Symbols *symbols);

/* Seeks the separate debug file, once. NULL if there is none. */
ElfFile *symbols_open_debug_file(Symbols *symbols);

/* "pkg.proc" for GNAT's "pkg__proc". Any other name is copied. */
char *symbols_ada_name(const char *name);

/* A session of libdw that opens no file by itself, and reads only the images reported to it. */
Dwfl *symbols_new_dwfl(void);
Dwfl_Module *symbols_report_image(Dwfl *dwfl, const char *name, GBytes *image, uint64_t start,
                                  uint64_t end);

#endif
