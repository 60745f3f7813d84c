#include "names/go_source.h"

#include "names/intervals.h"
#include "object/go_table.h"
#include "util/text.h"

/* A function with its value tables decoded, as intervals. */
typedef struct {
    GoFunction function;
    GArray *files, *lines, *calls;
    GHashTable *frames; /* index of an inlined call -> InlineFrame */
} Decoded;

struct GoSource {
    const char *path;
    Findings *findings;
    GoTable table;
    GHashTable *decoded; /* index of a function -> Decoded */
    GHashTable *paths;   /* offset in the table's `paths` -> the path, as Findings keep it */
};

static void decoded_free(void *data)
{
    Decoded *decoded = data;
    g_array_unref(decoded->files);
    g_array_unref(decoded->lines);
    g_array_unref(decoded->calls);
    g_hash_table_unref(decoded->frames);
    g_free(decoded);
}

GoSource *go_source_new(ElfFile *file, Findings *findings)
{
    GoTable table;
    if (!go_table_is_expected(file))
        return NULL;
    if (!go_table_open(file, &table)) {
        findings_warn(findings, file->path,
                      "its Go table of functions is damaged, or not in the format of Go 1.18 or "
                      "1.20, so names and lines are missing; build it without -s and -w");
        return NULL;
    }
    GoSource *source = g_new(GoSource, 1);
    *source = (GoSource){file->path, findings, table,
                         g_hash_table_new_full(NULL, NULL, NULL, decoded_free),
                         g_hash_table_new(NULL, NULL)};
    return source;
}

void go_source_free(GoSource *source)
{
    g_hash_table_unref(source->decoded);
    g_hash_table_unref(source->paths);
    g_free(source);
}

/* Pairs of a change in the value, with its sign in the lowest bit, and the length that it holds. */
static GArray *decode_values(const GoTable *table, const GoFunction *function, uint32_t offset)
{
    GArray *intervals = intervals_new();
    ByteStream stream = stream_from(table->value_tables, offset);
    uint32_t value = UINT32_MAX; /* -1, which stands for none */
    for (uint64_t vaddr = function->start; offset && vaddr < function->end;) {
        uint32_t change = stream_uleb(&stream);
        uint64_t end = vaddr + stream_uleb(&stream) * table->address_step;
        if (stream.failed || (!change && vaddr != function->start))
            break;
        value += change & 1 ? ~(change >> 1) : change >> 1;
        if (value <= INT_MAX)
            intervals_add(intervals, vaddr, end, value);
        vaddr = end;
    }
    intervals_sort(intervals, HIGHEST_WINS);
    return intervals;
}

static Decoded *decode(GoSource *source, uint64_t index)
{
    const GoTable *table = &source->table;
    Decoded *decoded = g_hash_table_lookup(source->decoded, GSIZE_TO_POINTER(index));
    if (decoded || index >= table->function_count)
        return decoded;
    GoFunction function = go_table_function(table, index);
    decoded = g_new(Decoded, 1);
    *decoded = (Decoded){function, decode_values(table, &function, function.files),
                         decode_values(table, &function, function.lines),
                         decode_values(table, &function, function.inlined_calls),
                         g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_hash_table_insert(source->decoded, GSIZE_TO_POINTER(index), decoded);
    return decoded;
}

static SourceLine line_at(GoSource *source, const Decoded *decoded, uint64_t vaddr)
{
    const Interval *file = intervals_find(decoded->files, vaddr);
    const Interval *line = intervals_find(decoded->lines, vaddr);
    if (!file || !line)
        return (SourceLine){0};
    uint64_t number = (uint64_t)decoded->function.first_unit_file + file->value;
    uint64_t offset = stream_peek(source->table.unit_files, 4 * number, 4);
    const char *path = g_hash_table_lookup(source->paths, GSIZE_TO_POINTER(offset));
    if (!path && (path = stream_string_at(source->table.paths, offset))) {
        path = findings_keep(source->findings, g_strdup(path));
        g_hash_table_insert(source->paths, GSIZE_TO_POINTER(offset), (char *)path);
    }
    return (SourceLine){path, path ? (int)line->value : 0};
}

SourceLine go_source_line(GoSource *source, uint64_t vaddr)
{
    const Decoded *decoded = decode(source, go_table_find(&source->table, vaddr));
    return decoded ? line_at(source, decoded, vaddr) : (SourceLine){0};
}

/*
 * A call's record has its function's name, and then the offset of an instruction that has the
 * call's own line and lies in the call around it. Returns that call, which is listed earlier.
 */
static const Interval *read_call(GoSource *source, const Decoded *decoded, uint32_t index,
                                 InlineFrame *frame)
{
    const GoTable *table = &source->table;
    const GoFunction *function = &decoded->function;
    ByteStream record = stream_from(function->call_list,
                                    table->is_before_1_20 ? 20UL * index + 12 : 16UL * index + 4);
    uint64_t name = stream_number(&record, 4), site = function->start + stream_number(&record, 4);
    const Interval *outer = intervals_find(decoded->calls, site);
    bool starts_name = !name || !stream_peek(table->names, name - 1, 1);
    frame->name = stream_string_at(table->names, name);
    if (record.failed || !frame->name || !starts_name || site >= function->end ||
        (outer && outer->value >= index)) {
        findings_warn(source->findings, source->path,
                      "its Go table of inlined calls is damaged, or in an unknown format");
        frame->name = "???";
        return NULL;
    }
    frame->call = line_at(source, decoded, site);
    return outer;
}

static const InlineFrame *frame_of(GoSource *source, const Decoded *decoded, const Interval *call)
{
    const InlineFrame *innermost = NULL, **link = &innermost;
    while (call && !(*link = g_hash_table_lookup(decoded->frames, GUINT_TO_POINTER(call->value)))) {
        InlineFrame *frame = g_new0(InlineFrame, 1);
        g_hash_table_insert(decoded->frames, GUINT_TO_POINTER(call->value), frame);
        call = read_call(source, decoded, call->value, frame);
        *link = frame;
        link = &frame->outer;
    }
    return innermost;
}

const InlineFrame *go_source_inlined(GoSource *source, uint64_t vaddr)
{
    const Decoded *decoded = decode(source, go_table_find(&source->table, vaddr));
    return decoded ? frame_of(source, decoded, intervals_find(decoded->calls, vaddr)) : NULL;
}

const char *go_source_find_inlined(GoSource *source, const char *glob)
{
    for (uint64_t index = 0; index < source->table.function_count; index++) {
        const Decoded *decoded = decode(source, index);
        /* Every call has an instruction of its own: that which stands for a call within it. */
        for (guint i = 0; i < decoded->calls->len; i++) {
            const Interval *call = &g_array_index(decoded->calls, Interval, i);
            const char *name = frame_of(source, decoded, call)->name;
            if (text_matches(glob, name))
                return name;
        }
    }
    return NULL;
}
