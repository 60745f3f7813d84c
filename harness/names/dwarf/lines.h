/* A unit's line table, which is decoded when the first address in the unit is asked for. */
#ifndef NAMES_DWARF_LINES_H
#define NAMES_DWARF_LINES_H

#include "names/dwarf/unit.h"
#include "names/source.h"

/* Addresses that share a line. */
typedef struct {
    uint64_t start, end;
    SourceLine source;
} LineRun;

/* All zero if the table has no row for `vaddr`. */
LineRun lines_find(Unit *unit, uint64_t vaddr);

/* The path of the table's file of that number, or NULL. */
const char *lines_file(Unit *unit, uint64_t number);

void lines_free(struct LineTable *table);

#endif
