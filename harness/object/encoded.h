/* The DW_EH_PE number encodings of unwind records and exception tables, which libdw keeps private.
 */
#ifndef OBJECT_ENCODED_H
#define OBJECT_ENCODED_H

#include "object/elf_file.h"

typedef struct {
    const ElfFile *file;
    const uint8_t *at, *end;
    uint64_t vaddr; /* of `at` */
    bool failed;    /* once set, all reads give 0 */
} Cursor;

Cursor cursor_at(ElfFile *file, uint64_t vaddr);

/* Reads one number. A pc-relative one that is not zero becomes an address. */
uint64_t cursor_read(Cursor *cursor, unsigned encoding);

unsigned cursor_byte(Cursor *cursor);

#endif
