#include "report/binds.h"

#include "names/short_name.h"
#include "util/text.h"

#include <inttypes.h>

static const char *or_unknown(const char *text)
{
    return text ? text : "?";
}

void bind_append_text(GString *out, const Bind *bind)
{
    text_append_line(out, "[pid %d tid %d] %s from %s, through %s", bind->pid, bind->tid,
                     or_unknown(bind->symbol), or_unknown(bind->object), bind->resolver);
    for (guint i = 0; i < bind->stack->len; i++) {
        const StackFrame *frame = &g_array_index(bind->stack, StackFrame, i);
        text_append_line(out, "    #%-2u 0x%" PRIx64 " %s (%s)", i, frame->address,
                         or_unknown(frame->function), or_unknown(frame->object));
    }
}

void bind_append_json(GString *out, const Bind *bind)
{
    json_t *stack = json_array();
    for (guint i = 0; i < bind->stack->len; i++) {
        const StackFrame *frame = &g_array_index(bind->stack, StackFrame, i);
        json_array_append_new(stack,
                              json_pack("{so so so}", "function", text_json_string(frame->function),
                                        "object", text_json_string(frame->object), "address",
                                        text_json_address(frame->address)));
    }
    text_append_json(out, json_pack("{si si so so ss so}", "pid", bind->pid, "tid", bind->tid,
                                    "symbol", text_json_string(bind->symbol), "object",
                                    text_json_string(bind->object), "resolver", bind->resolver,
                                    "stack", stack));
}

void bind_summary_init(BindSummary *summary)
{
    *summary = (BindSummary){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};
}

void bind_summary_clear(BindSummary *summary)
{
    g_hash_table_unref(summary->by_caller);
    g_hash_table_unref(summary->by_library);
}

static unsigned count_of(GHashTable *counts, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
}

static void increment(GHashTable *counts, const char *name)
{
    g_hash_table_insert(counts, g_strdup(name), GUINT_TO_POINTER(count_of(counts, name) + 1));
}

void bind_summary_add(BindSummary *summary, const Bind *bind)
{
    const StackFrame *frame = &g_array_index(bind->stack, StackFrame, 0);
    g_autofree char *caller = short_label(or_unknown(frame->function), or_unknown(frame->object));
    increment(summary->by_caller, caller);
    increment(summary->by_library, or_unknown(bind->object));
    summary->count++;
}

static int most_first(const void *a, const void *b, void *counts)
{
    unsigned count_a = count_of(counts, a), count_b = count_of(counts, b);
    return count_a == count_b ? strcmp(a, b) : count_a < count_b ? 1 : -1;
}

static void append_counts(GString *out, const char *title, GHashTable *counts, guint top)
{
    g_autoptr(GList) names =
        g_list_sort_with_data(g_hash_table_get_keys(counts), most_first, counts);
    text_append_line(out, "%s", title);
    guint row = 0, rest = 0;
    for (const GList *name = names; name; name = name->next, row++) {
        if (row < top)
            text_append_line(out, "  %6u  %s", count_of(counts, name->data), (char *)name->data);
        else
            rest += count_of(counts, name->data);
    }
    if (rest)
        text_append_line(out, "  %6u  in %u more; see --top", rest, row - top);
}

void bind_summary_append(GString *out, const BindSummary *summary, guint top)
{
    text_append_line(out, "%u lazy bind%s", summary->count, summary->count == 1 ? "" : "s");
    if (!summary->count)
        return;
    append_counts(out, "by caller:", summary->by_caller, top);
    append_counts(out, "by library:", summary->by_library, top);
}
