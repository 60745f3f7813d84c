/* The units of a DWARF file, versions 2 to 5: one for each source file that was compiled. */
#ifndef NAMES_DWARF_UNIT_H
#define NAMES_DWARF_UNIT_H

#include "names/dwarf/sections.h"

typedef struct DwarfFile DwarfFile;
struct DwarfFile {
    Sections sections;
    DwarfFile *shared;         /* where dwz put what several files have in common; or NULL */
    uint64_t code_start;       /* code that the linker dropped is said to lie below this */
    GArray *offsets;           /* uint64_t: where each unit starts; NULL until needed */
    GHashTable *units;         /* offset -> Unit */
    GHashTable *abbreviations; /* offset -> Abbreviations */
    GHashTable *names;         /* offset of a function's entry -> its qualified name */
    GHashTable *demangled;     /* the address of a symbol's text -> its name, or NULL */
};

/* How wide the fields of a unit, or of a line table, are. */
typedef struct {
    unsigned version, address_size, offset_size;
} DwarfFormat;

typedef struct Unit Unit;
struct Unit {
    DwarfFile *file;
    DwarfFormat format;
    ByteStream bytes; /* all of it, from its header on */
    uint64_t offset;  /* of the header, in .debug_info */
    uint64_t root;    /* of the first entry, from the header */
    struct Abbreviations *abbreviations;

    /* From the first entry. */
    const char *directory;
    uint64_t language, base_address, line_table;
    bool has_line_table;
    uint64_t string_base, address_base, range_list_base, split_range_base;

    /* -gsplit-dwarf leaves a skeleton unit in the object, and puts the entries in a split unit. */
    const char *split_name;
    uint64_t split_id;
    Unit *skeleton, *split;
    bool was_split_sought;

    /* Read when first needed. */
    struct LineTable *lines;
    struct Scopes *outer_scopes, *last_pass;
};

DwarfFile *dwarf_file_new(Sections sections, uint64_t code_start);

/* `clear_unit` frees the line table and the scopes of each unit that was read. */
void dwarf_file_free(DwarfFile *file, void (*clear_unit)(Unit *unit));

const GArray *dwarf_file_unit_offsets(DwarfFile *file);

/* The unit whose header is at `offset`. NULL, with a warning, if it cannot be read. */
Unit *unit_at(DwarfFile *file, uint64_t offset);

/* The unit that holds the entry at `offset`, or NULL. */
Unit *unit_holding(DwarfFile *file, uint64_t offset);

/* Takes the length that starts a unit or a table off `stream`, and then the bytes that it counts.
 */
ByteStream unit_take(ByteStream *stream, unsigned *offset_size);

void unit_warn_of_damage(const Unit *unit, const char *section);

static inline ByteStream unit_section(const Unit *unit, DebugSection which)
{
    return sections_get(&unit->file->sections, which);
}

static inline Findings *unit_findings(const Unit *unit)
{
    return unit->file->sections.findings;
}

#endif
