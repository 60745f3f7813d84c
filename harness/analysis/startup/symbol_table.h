/* An object's dynamic symbols, searched as glibc searches them. */
#ifndef ANALYSIS_STARTUP_SYMBOL_TABLE_H
#define ANALYSIS_STARTUP_SYMBOL_TABLE_H

#include "analysis/startup/effort.h"
#include "object/elf_file.h"

/* The bytes from a table's start to the end of its segment; none if the object has no such table.
 */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} Stretch;

typedef struct {
    ElfFile *file;
    Stretch symbols, strings, gnu_hash, old_hash, symbol_versions;
    GArray *versions; /* by index: the hash of a version's name, or 0 */
    uint64_t needed_versions;
} SymbolTable;

typedef struct {
    const char *name; /* NULL if there is no such symbol */
    unsigned binding, type, visibility, section;
    bool has_value;
    uint32_t version; /* a hash, or 0 for none */
    bool is_old_version;
} DynamicSymbol;

/* A symbol that is being looked up. */
typedef struct {
    const SymbolTable *table;
    uint64_t index;
    DynamicSymbol symbol;
    uint32_t hash;
    size_t length;
    bool skips_plt_entries; /* those that a program gives for functions whose address it takes */
} Reference;

SymbolTable symbol_table_open(ElfFile *file);
void symbol_table_clear(SymbolTable *table);

Stretch stretch_of_tag(ElfFile *file, uint64_t tag);

/* The number of `size` bytes at `offset`, or 0 if that lies outside. */
uint64_t stretch_number(const ElfFile *file, Stretch stretch, uint64_t offset, size_t size);

/* NULL if it lies outside the table. */
const char *symbol_table_string(const SymbolTable *table, uint64_t offset);

DynamicSymbol symbol_table_get(const SymbolTable *table, uint64_t index);

/* `symbol` must have a name. */
Reference symbol_table_refer(const SymbolTable *table, uint64_t index, DynamicSymbol symbol);

/* Whether the object defines the symbol. Adds the steps of the search to `effort`. */
bool symbol_table_defines(const SymbolTable *table, const Reference *reference, Effort *effort);

#endif
