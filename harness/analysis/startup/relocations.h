/* An object's dynamic relocations, in the order in which the linker applies them. */
#ifndef ANALYSIS_STARTUP_RELOCATIONS_H
#define ANALYSIS_STARTUP_RELOCATIONS_H

#include "analysis/startup/symbol_table.h"

typedef enum {
    RELOCATION_RELATIVE,
    RELOCATION_SLOT, /* of the PLT, which may be left to be bound lazily */
    RELOCATION_COPY,
    RELOCATION_OTHER
} RelocationKind;

typedef struct {
    RelocationKind kind;
    uint64_t vaddr, symbol;
} Relocation;

typedef struct {
    const ElfFile *file;
    Stretch tables[2]; /* what is left of the plain table, and of the PLT's */
    size_t entry_size;
    uint64_t leading; /* the relative ones at the start, which get a loop of their own */
    unsigned relative_type, slot_type, copy_type;
} Relocations;

Relocations relocations_open(ElfFile *file);
void relocations_skip_leading(Relocations *relocations);
bool relocations_next(Relocations *relocations, Relocation *relocation);

/* The steps of the object's RELR table. */
Effort relocations_packed(ElfFile *file);

/* The steps that its leading relative relocations would take in a RELR table. */
Effort relocations_if_packed(ElfFile *file);

#endif
