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

/* Reads the entry at `start` and its children. */
static void read_scopes(Unit *unit, uint64_t start, bool may_skip, Scopes *scopes)
{
    g_autoptr(GArray) depths = g_array_new(FALSE, FALSE, sizeof(guint)); /* of each scope */
    guint depth = 0, open = 0;
    ByteStream stream = stream_from(unit->bytes, start);
    do {
        EntryRef ref = {unit, (uint64_t)(stream.at - unit->bytes.at)};
        EntryKind kind = entry_skip(unit, &stream);
        uint64_t next = (uint64_t)(stream.at - unit->bytes.at);
        bool is_function = kind.tag == DW_TAG_subprogram && kind.has_code;
        if (is_function)
            ranges_add(ref, scopes->functions, scopes->list->len);
        if (is_function || (kind.has_children && is_scope(kind.tag))) {
            Scope scope = {ref.offset, kind.has_children ? UINT64_MAX : next, .outer = open};
            if (may_skip && depth && kind.has_children && kind.sibling > next) {
                scopes->has_skipped = scope.is_skipped = true;
                scope.end = kind.sibling;
                stream_skip(&stream, kind.sibling - next);
                kind.has_children = false;
            }
            g_array_append_val(scopes->list, scope);
            g_array_append_val(depths, depth);
            open = kind.has_children ? scopes->list->len : open;
        }
        depth += kind.has_children;
        if (!kind.tag && depth) {
            depth--;
            if (open && g_array_index(depths, guint, open - 1) == depth) {
                Scope *closed = &g_array_index(scopes->list, Scope, open - 1);
                closed->end = next;
                open = closed->outer;
            }
        }
    } while (depth && stream_left(&stream));
    intervals_sort(scopes->functions, HIGHEST_WINS);
}

static Scopes *make_pass(Unit *unit, uint64_t start, bool may_skip)
{
    Scopes *scopes = g_new(Scopes, 1);
    *scopes = (Scopes){g_array_new(FALSE, FALSE, sizeof(Scope)), intervals_new(),
                       .earlier = unit->last_pass};
    read_scopes(unit, start, may_skip, scopes);
    return unit->last_pass = scopes;
}

static Scopes *outer_scopes(Unit *unit)
{
    if (!unit->outer_scopes)
        unit->outer_scopes = make_pass(unit, unit->root, true);
    return unit->outer_scopes;
}

Scopes *scopes_all(Unit *unit)
{
    if (outer_scopes(unit)->has_skipped)
        unit->outer_scopes = make_pass(unit, unit->root, false);
    return unit->outer_scopes;
}

/* A function's entry is usually at the top, but may lie even in a class within another function. */
Scope *scopes_find_function(Unit *unit, uint64_t vaddr)
{
    const Interval *found = intervals_find(outer_scopes(unit)->functions, vaddr);
    if (!found)
        found = intervals_find(scopes_all(unit)->functions, vaddr);
    return found ? &g_array_index(unit->outer_scopes->list, Scope, found->value) : NULL;
}

void scopes_free(Scopes *scopes, void (*free_tree)(struct InlineTree *tree))
{
    while (scopes) {
        g_autofree Scopes *pass = scopes;
        for (guint i = 0; i < pass->list->len; i++)
            g_clear_pointer(&g_array_index(pass->list, Scope, i).inlined, free_tree);
        g_array_unref(pass->list);
        g_array_unref(pass->functions);
        scopes = pass->earlier;
    }
}

static Scope *innermost_around(const Scopes *scopes, uint64_t offset)
{
    const GArray *list = scopes->list;
    guint low = 0, high = list->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(list, Scope, middle).start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    while (low && g_array_index(list, Scope, low - 1).end <= offset)
        low = g_array_index(list, Scope, low - 1).outer;
    return low ? &g_array_index(list, Scope, low - 1) : NULL;
}

static EntryRef scope_around(EntryRef ref)
{
    Scope *scope = innermost_around(outer_scopes(ref.unit), ref.offset);
    while (scope && scope->is_skipped) {
        if (!scope->inner)
            scope->inner = make_pass(ref.unit, scope->start, true);
        scope = innermost_around(scope->inner, ref.offset);
    }
    return scope ? (EntryRef){ref.unit, scope->start} : (EntryRef){0};
}

/* `member` is the name within this scope that is being qualified. */
static const char *name_of_unnamed(EntryRef ref, const char *member)
{
    ByteStream stream = stream_from(ref.unit->bytes, ref.offset);
    return entry_skip(ref.unit, &stream).tag == DW_TAG_namespace ? "(anonymous namespace)"
           : g_str_has_prefix(member, "operator()")              ? "{lambda}"
                                                                 : "{unnamed type}";
}

/* Many units inline one function, and the linker gives them one copy of its symbol. */
static const char *demangle_once(const Unit *unit, const char *symbol)
{
    GHashTable *known = unit->file->demangled;
    void *name;
    if (!g_hash_table_lookup_extended(known, symbol, NULL, &name)) {
        char *made = demangle(symbol);
        name = made ? (char *)findings_keep(unit_findings(unit), made) : NULL;
        g_hash_table_insert(known, (char *)symbol, name);
    }
    return name;
}

/*
 * A mangled name says all, parameters too. gcc gives none to a function that is local to its file,
 * whose name is then put together from the scopes around its declaration.
 */
static const char *make_name(EntryRef ref, const char *member, int links)
{
    const char *name = NULL;
    for (;; links++) {
        DwarfEntry entry;
        if (links > MOST_LINKS || !entry_read(ref, &entry))
            return NULL;
        const char *symbol = value_string(ref.unit, entry.values[AT_LINKAGE_NAME]);
        const char *demangled = symbol ? demangle_once(ref.unit, symbol) : NULL;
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
        return findings_keep(unit_findings(ref.unit), symbols_ada_name(name));
    EntryRef around = scope_around(ref);
    const char *prefix = around.unit ? make_name(around, name, links + 1) : NULL;
    return findings_keep(unit_findings(ref.unit),
                         prefix ? g_strconcat(prefix, "::", name, NULL) : g_strdup(name));
}

const char *scopes_qualified_name(EntryRef function)
{
    GHashTable *names = function.unit->file->names;
    void *key = GSIZE_TO_POINTER(function.unit->offset + function.offset);
    const char *name = g_hash_table_lookup(names, key);
    if (!name && (name = make_name(function, NULL, 0)))
        g_hash_table_insert(names, key, (char *)name);
    return name;
}
