/* The calls that were inlined into a function, read when the first address in it is asked for. */
#ifndef NAMES_DWARF_INLINED_H
#define NAMES_DWARF_INLINED_H

#include "names/dwarf/scopes.h"
#include "names/source.h"

/* The innermost call that holds `vaddr`, or NULL. */
const InlineFrame *inlined_find(Unit *unit, uint64_t vaddr);

/* The name of some function that is inlined in the unit and matches, or NULL. */
const char *inlined_search(Unit *unit, const char *glob);

void inlined_free(struct InlineTree *tree);

#endif
