/* The entries of a unit (DIEs), with the few attributes that names and lines need. */
#ifndef NAMES_DWARF_ENTRY_H
#define NAMES_DWARF_ENTRY_H

#include "names/dwarf/unit.h"

typedef enum {
    AT_OTHER,
    AT_NAME,
    AT_LINKAGE_NAME,
    AT_ORIGIN, /* the entry that this one is a copy or the definition of */
    AT_LOW_PC,
    AT_HIGH_PC,
    AT_RANGES,
    AT_CALL_FILE,
    AT_CALL_LINE,
    AT_LANGUAGE,
    AT_DIRECTORY,
    AT_LINE_TABLE,
    AT_STRING_BASE,
    AT_ADDRESS_BASE,
    AT_RANGE_LIST_BASE,
    AT_SPLIT_NAME,
    AT_SPLIT_ID,
    AT_SPLIT_RANGE_BASE,
    AT_SIBLING,
    AT_COUNT
} DwarfAttribute;

typedef struct {
    unsigned form; /* 0 if the entry lacks the attribute */
    union {
        uint64_t number;
        const char *text; /* for DW_FORM_string */
    };
} DwarfValue;

typedef struct {
    DwarfValue values[AT_COUNT];
} DwarfEntry;

typedef struct {
    Unit *unit;      /* NULL for no entry */
    uint64_t offset; /* from the unit's header */
} EntryRef;

/* What can be told of an entry without reading its values. */
typedef struct {
    unsigned tag; /* 0 for the mark that ends a list of children, and after a failure */
    bool has_children, has_code;
    uint64_t sibling; /* the offset of what follows its children, if it says; or 0 */
} EntryKind;

/* A table of abbreviations is parsed only as far as the entries that are read need. */
struct Abbreviations *abbreviations_new(ByteStream table, DwarfFormat format);
void abbreviations_free(void *abbreviations);

/* Fails with a warning. */
bool entry_read(EntryRef ref, DwarfEntry *entry);

/* Moves `stream`, which is a part of the unit's bytes, over one entry. */
EntryKind entry_skip(const Unit *unit, ByteStream *stream);

DwarfValue value_read(ByteStream *stream, DwarfFormat format, unsigned form);

/* These give 0 or NULL for a value that is absent, or of another class. */
const char *value_string(const Unit *unit, DwarfValue value);
uint64_t value_address(const Unit *unit, DwarfValue value);
EntryRef value_reference(Unit *unit, DwarfValue value);

#endif
