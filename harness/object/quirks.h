/* What dividing an object into functions must know of its machine. */
#ifndef OBJECT_QUIRKS_H
#define OBJECT_QUIRKS_H

#include "object/call_targets.h"
#include "object/unwind.h"

typedef struct {
    uint64_t start, size;
} Span;

/* Any member may be left out. */
typedef struct {
    unsigned machine;
    uint64_t mode_bits; /* those of a function's symbol that are no part of its address */
    /* Patterns for the names of veneers, and of routines that only save or restore registers. */
    const char *stub_names[10];
    /* The code that an unbound slot leads to, where no section marks it. Its size is 0 if none. */
    Span (*find_plt)(ElfFile *file);
    /* Adds the unwind records that it has in place of DWARF's, in order of address. One
     * may cover several functions. */
    void (*add_records)(ElfFile *file, GArray *records);
    void (*add_call_targets)(Text text, GArray *targets);
} Quirks;

/* Never NULL. */
const Quirks *quirks_of(const ElfFile *file);

bool quirks_names_stub(const Quirks *quirks, const char *symbol);

#endif
