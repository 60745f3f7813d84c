/* A unit's functions, and the namespaces and classes around them, from one pass over its entries.
 */
#ifndef NAMES_DWARF_SCOPES_H
#define NAMES_DWARF_SCOPES_H

#include "names/dwarf/entry.h"

typedef struct {
    uint64_t start, end; /* offsets in the unit: of the entry, and of what follows its children */
    guint outer;         /* the index, plus one, of the scope around it */
    struct InlineTree *inlined; /* of a function; NULL until needed */
} Scope;

typedef struct Scopes {
    GArray *list;      /* Scope, in the unit's order; only those with children */
    GArray *functions; /* intervals: address -> index in `list` */
} Scopes;

Scopes *scopes_of(Unit *unit);
void scopes_free(Scopes *scopes);

/* The name of a function as the user would write it, or NULL. It lasts with the unit's Findings. */
const char *scopes_qualified_name(EntryRef function);

#endif
