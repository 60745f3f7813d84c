#include "names/dwarf/scopes.h"

#include "names/demangle.h"
#include "names/dwarf/ranges.h"
#include "object/symbols.h"

#include <dwarf.h>

enum {
    /* Of origins and outer scopes, which in a damaged file may form a loop. */
    MOST_LINKS = 64
};

static bool is_scope(unsigned tag)
{
    return tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_module ||
           tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type ||
           tag == DW_TAG_enumeration_type;
}

/* A function's entry may lie anywhere, even within a class within another function. */
static void read_scopes(Unit *unit, Scopes *scopes)
{
    g_autoptr(GArray) depths = g_array_new(FALSE, FALSE, sizeof(guint)); /* of each scope */
    guint depth = 0, open = 0;
    for (ByteStream stream = stream_from(unit->bytes, unit->root); stream_left(&stream);) {
        EntryRef ref = {unit, (uint64_t)(stream.at - unit->bytes.at)};
        EntryKind kind = entry_skip(unit, &stream);
        if (kind.has_children && is_scope(kind.tag)) {
            if (kind.tag == DW_TAG_subprogram && kind.has_code)
                ranges_add(ref, scopes->functions, scopes->list->len);
            g_array_append_val(scopes->list, ((Scope){ref.offset, UINT64_MAX, open, NULL}));
            g_array_append_val(depths, depth);
            open = scopes->list->len;
        }
        depth += kind.has_children;
        if (!kind.tag && depth && --depth && open &&
            g_array_index(depths, guint, open - 1) == depth) {
            Scope *closed = &g_array_index(scopes->list, Scope, open - 1);
            closed->end = (uint64_t)(stream.at - unit->bytes.at);
            open = closed->outer;
        }
    }
    intervals_sort(scopes->functions, HIGHEST_WINS);
}

Scopes *scopes_of(Unit *unit)
{
    if (!unit->scopes) {
        unit->scopes = g_new(Scopes, 1);
        *unit->scopes = (Scopes){g_array_new(FALSE, FALSE, sizeof(Scope)), intervals_new()};
        read_scopes(unit, unit->scopes);
    }
    return unit->scopes;
}

void scopes_free(Scopes *scopes)
{
    g_array_unref(scopes->list);
    g_array_unref(scopes->functions);
    g_free(scopes);
}

static EntryRef scope_around(EntryRef ref)
{
    const GArray *list = scopes_of(ref.unit)->list;
    guint low = 0, high = list->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(list, Scope, middle).start < ref.offset)
            low = middle + 1;
        else
            high = middle;
    }
    while (low && g_array_index(list, Scope, low - 1).end <= ref.offset)
        low = g_array_index(list, Scope, low - 1).outer;
    return low ? (EntryRef){ref.unit, g_array_index(list, Scope, low - 1).start} : (EntryRef){0};
}

/* `member` is the name within this scope that is being qualified. */
static const char *name_of_unnamed(EntryRef ref, const char *member)
{
    ByteStream stream = stream_from(ref.unit->bytes, ref.offset);
    return entry_skip(ref.unit, &stream).tag == DW_TAG_namespace ? "(anonymous namespace)"
           : g_str_has_prefix(member, "operator()")              ? "{lambda}"
                                                                 : "{unnamed type}";
}

/*
 * A mangled name says all, parameters too. gcc gives none to a function that is local to its file,
 * whose name is then put together from the scopes around its declaration.
 */
static char *make_name(EntryRef ref, const char *member, int links)
{
    const char *name = NULL;
    for (;; links++) {
        DwarfEntry entry;
        if (links > MOST_LINKS || !entry_read(ref, &entry))
            return NULL;
        const char *symbol = value_string(ref.unit, entry.values[AT_LINKAGE_NAME]);
        char *demangled = symbol ? demangle(symbol) : NULL;
        if (demangled)
            return demangled;
        if (!name)
            name = value_string(ref.unit, entry.values[AT_NAME]);
        EntryRef origin = value_reference(ref.unit, entry.values[AT_ORIGIN]);
        if (!origin.unit)
            break;
        ref = origin;
    }
    if (!name && !member)
        return NULL;
    if (!name)
        name = name_of_unnamed(ref, member);
    if (ref.unit->language == DW_LANG_Ada83 || ref.unit->language == DW_LANG_Ada95)
        return symbols_ada_name(name);
    EntryRef around = scope_around(ref);
    g_autofree char *prefix = around.unit ? make_name(around, name, links + 1) : NULL;
    return prefix ? g_strconcat(prefix, "::", name, NULL) : g_strdup(name);
}

const char *scopes_qualified_name(EntryRef function)
{
    GHashTable *names = function.unit->file->names;
    void *key = GSIZE_TO_POINTER(function.unit->offset + function.offset);
    const char *name = g_hash_table_lookup(names, key);
    char *made = name ? NULL : make_name(function, NULL, 0);
    if (made) {
        name = findings_keep(unit_findings(function.unit), made);
        g_hash_table_insert(names, key, (char *)name);
    }
    return name;
}
