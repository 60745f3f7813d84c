#include "names/dwarf/inlined.h"

#include "names/dwarf/lines.h"
#include "names/dwarf/ranges.h"
#include "util/text.h"

#include <dwarf.h>

typedef struct {
    InlineFrame frame; /* filled in when first needed */
    uint64_t offset;   /* of its entry */
    guint outer;       /* the index, plus one, of the call around it */
    guint depth;
} Call;

typedef struct InlineTree {
    GArray *calls;     /* Call, each before those within it */
    GArray *intervals; /* address -> index in `calls` */
} InlineTree;

static InlineTree *tree_of(Unit *unit, Scope *function)
{
    if (function->inlined)
        return function->inlined;
    InlineTree *tree = function->inlined = g_new(InlineTree, 1);
    *tree = (InlineTree){g_array_new(FALSE, FALSE, sizeof(Call)), intervals_new()};
    ByteStream stream = stream_from(unit->bytes, function->start);
    guint depth = 0, open = 0;
    do {
        EntryRef ref = {unit, (uint64_t)(stream.at - unit->bytes.at)};
        EntryKind kind = entry_skip(unit, &stream);
        while (open && g_array_index(tree->calls, Call, open - 1).depth >= depth)
            open = g_array_index(tree->calls, Call, open - 1).outer;
        if (kind.tag == DW_TAG_inlined_subroutine) {
            ranges_add(ref, tree->intervals, tree->calls->len);
            Call call = {.offset = ref.offset, .outer = open, .depth = depth};
            open = g_array_append_val(tree->calls, call)->len;
        }
        depth = kind.tag ? depth + kind.has_children : depth - 1;
    } while (depth && stream_left(&stream));
    intervals_sort(tree->intervals, HIGHEST_WINS);
    return tree;
}

void inlined_free(InlineTree *tree)
{
    g_array_unref(tree->calls);
    g_array_unref(tree->intervals);
    g_free(tree);
}

static void fill_frame(Unit *unit, Call *call)
{
    DwarfEntry entry;
    EntryRef ref = {unit, call->offset};
    entry_read(ref, &entry);
    EntryRef origin = value_reference(unit, entry.values[AT_ORIGIN]);
    const char *name = scopes_qualified_name(origin.unit ? origin : ref);
    call->frame.name = name ? name : "???";
    DwarfValue file = entry.values[AT_CALL_FILE], line = entry.values[AT_CALL_LINE];
    if (file.form)
        call->frame.call.file = lines_file(unit->skeleton ? unit->skeleton : unit, file.number);
    if (call->frame.call.file && line.number <= INT_MAX)
        call->frame.call.line = (int)line.number;
}

static const InlineFrame *frame_of(Unit *unit, InlineTree *tree, guint index)
{
    Call *calls = (Call *)tree->calls->data;
    for (Call *call = &calls[index]; call && !call->frame.name;) {
        Call *outer = call->outer ? &calls[call->outer - 1] : NULL;
        fill_frame(unit, call);
        call->frame.outer = outer ? &outer->frame : NULL;
        call = outer;
    }
    return &calls[index].frame;
}

const InlineFrame *inlined_find(Unit *unit, uint64_t vaddr)
{
    Scope *function = scopes_find_function(unit, vaddr);
    if (!function)
        return NULL;
    InlineTree *tree = tree_of(unit, function);
    const Interval *call = intervals_find(tree->intervals, vaddr);
    return call ? frame_of(unit, tree, call->value) : NULL;
}

const char *inlined_search(Unit *unit, const char *glob)
{
    Scopes *scopes = scopes_all(unit);
    for (guint i = 0; i < scopes->functions->len; i++) {
        guint index = g_array_index(scopes->functions, Interval, i).value;
        InlineTree *tree = tree_of(unit, &g_array_index(scopes->list, Scope, index));
        for (guint j = 0; j < tree->calls->len; j++) {
            const char *name = frame_of(unit, tree, j)->name;
            if (text_matches(glob, name))
                return name;
        }
    }
    return NULL;
}
