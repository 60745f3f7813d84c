/* Unwind records (FDEs), which give each function's range even in a stripped file. */
#ifndef OBJECT_UNWIND_H
#define OBJECT_UNWIND_H

#include "object/elf_file.h"

typedef struct {
    uint64_t start, size;
    uint64_t exception_table; /* the LSDA, or 0 */
} UnwindRecord;

/*
 * A reference to the file's one list, which must not be changed. In order of address; empty if
 * there are none, and cut short where they are damaged.
 */
GArray *unwind_records(ElfFile *file);

/* The record that holds `vaddr`, or NULL. */
const UnwindRecord *unwind_find(const GArray *records, uint64_t vaddr);

/* Where an exception lands when thrown from the call that returns to `return_vaddr`, or 0. */
uint64_t unwind_landing_pad(ElfFile *file, const UnwindRecord *record, uint64_t return_vaddr);

#endif
