/* The addresses that a unit or an entry covers. Code that the linker dropped is left out. */
#ifndef NAMES_DWARF_RANGES_H
#define NAMES_DWARF_RANGES_H

#include "names/dwarf/entry.h"
#include "names/intervals.h"

/* Adds the entry's ranges to `intervals`, each with `value`. */
void ranges_add(EntryRef ref, GArray *intervals, uint32_t value);

#endif
