/* The table of functions that Go's runtime needs, and that stripping therefore leaves: .gopclntab.
 */
#ifndef OBJECT_GO_TABLE_H
#define OBJECT_GO_TABLE_H

#include "object/byte_stream.h"
#include "object/elf_file.h"

typedef struct {
    uint64_t function_count, text_start;
    unsigned address_step;
    bool is_before_1_20;
    ByteStream names, unit_files, paths, value_tables, functions;
    ByteStream function_data; /* where the lists of inlined calls are */
} GoTable;

typedef struct {
    uint64_t start, end;
    const char *name; /* or NULL */
    /* Offsets in `value_tables`, or 0. Each gives a number for every address of the function. */
    uint32_t files, lines, inlined_calls;
    uint32_t first_unit_file;
    ByteStream call_list; /* what the numbers of `inlined_calls` index */
} GoFunction;

/* Whether Go's linker had a part in the file. */
bool go_table_is_expected(const ElfFile *file);

/* Fails if there is none in a format of Go 1.18 or later. The table points into the file. */
bool go_table_open(ElfFile *file, GoTable *table);

/* They are in order of address. */
GoFunction go_table_function(const GoTable *table, uint64_t index);

/* The index of the function that holds `vaddr`, or else `function_count`. */
uint64_t go_table_find(const GoTable *table, uint64_t vaddr);

#endif
