/*
 * A unit's functions, and the namespaces and classes around them. Most of a C++ unit describes
 * types, so a scope that says where it ends, as gcc's do, is skipped until something in it is
 * wanted.
 */
#ifndef NAMES_DWARF_SCOPES_H
#define NAMES_DWARF_SCOPES_H

#include "names/dwarf/entry.h"

typedef struct Scopes Scopes;

typedef struct {
    uint64_t start, end; /* offsets in the unit: of the entry, and of what follows its children */
    guint outer;         /* the index, plus one, of the scope around it */
    bool is_skipped;
    Scopes *inner;              /* of one that was skipped; NULL until needed */
    struct InlineTree *inlined; /* of a function; NULL until needed */
} Scope;

/* What one pass over some entries has found. */
struct Scopes {
    GArray *list;      /* Scope, in the unit's order; only those with children or code */
    GArray *functions; /* intervals: address -> index in `list` */
    bool has_skipped;
    Scopes *earlier; /* the unit's previous pass */
};

/* The function that holds the address, or NULL. */
Scope *scopes_find_function(Unit *unit, uint64_t vaddr);

/* With none skipped. */
Scopes *scopes_all(Unit *unit);

/* Frees the earlier passes too. */
void scopes_free(Scopes *scopes, void (*free_tree)(struct InlineTree *tree));

/* The name of a function as the user would write it, or NULL. It lasts with the unit's Findings. */
const char *scopes_qualified_name(EntryRef function);

#endif
