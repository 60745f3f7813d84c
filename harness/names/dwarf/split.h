/* Finds the entries that -gsplit-dwarf keeps out of an object: in OBJECT.dwp, or in a .dwo file. */
#ifndef NAMES_DWARF_SPLIT_H
#define NAMES_DWARF_SPLIT_H

#include "names/dwarf/unit.h"

typedef struct {
    const ElfFile *object;
    GPtrArray *elf_files, *dwarf_files; /* the caller's lists, which take over what is opened */
    DwarfFile *package;                 /* or NULL */
    bool was_package_sought;
} SplitSearch;

/* The unit with the entries of `unit`: itself, unless it is a skeleton whose split unit is found.
 */
Unit *split_unit_of(SplitSearch *search, Unit *unit);

#endif
