/*
 * A message's fields may come in any order, so each string, function and sample is written when it
 * is first needed. A function has one location, with the same id.
 */
#include "report/write_pprof.h"

#include "report/summary_parts.h"
#include "util/text.h"

#include <zlib.h>

/* The numbers of the fields, by message. */
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE = 2,
    PROFILE_MAPPING = 3,
    PROFILE_LOCATION = 4,
    PROFILE_FUNCTION = 5,
    PROFILE_STRING = 6,
    PROFILE_COMMENT = 13,
    TYPE_NAME = 1,
    TYPE_UNIT = 2,
    SAMPLE_LOCATIONS = 1,
    SAMPLE_VALUE = 2,
    MAPPING_ID = 1,
    MAPPING_FILE = 5,
    MAPPING_HAS_FUNCTIONS = 7,
    LOCATION_ID = 1,
    LOCATION_MAPPING = 2,
    LOCATION_LINE = 4,
    LINE_FUNCTION = 1,
    FUNCTION_ID = 1,
    FUNCTION_NAME = 2,
    FUNCTION_FILE = 4
};

enum {
    WIRE_NUMBER = 0,
    WIRE_BYTES = 2,
    GZIP_WINDOW = MAX_WBITS + 16,
    CHUNK_BYTES = 1 << 16
};

struct PprofWriter {
    Output *output;
    z_stream zip;
    GString *pending;    /* fields that are not compressed yet */
    GHashTable *strings; /* by text: its index */
    guint last_id;       /* of a mapping or function */
    bool has_type;
};

static void put_varint(GString *message, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(message, (char)(number | 0x80));
    g_string_append_c(message, (char)number);
}

static void put_number(GString *message, unsigned field, uint64_t number)
{
    put_varint(message, field << 3 | WIRE_NUMBER);
    put_varint(message, number);
}

/* Empties `bytes`, so that it can be used again. */
static void put_bytes(GString *message, unsigned field, GString *bytes)
{
    put_varint(message, field << 3 | WIRE_BYTES);
    put_varint(message, bytes->len);
    g_string_append_len(message, bytes->str, (gssize)bytes->len);
    g_string_truncate(bytes, 0);
}

static void compress_pending(PprofWriter *writer, int flush)
{
    z_stream *zip = &writer->zip;
    zip->next_in = (Bytef *)writer->pending->str;
    zip->avail_in = (uInt)writer->pending->len;
    do {
        Bytef chunk[CHUNK_BYTES];
        zip->next_out = chunk;
        zip->avail_out = sizeof chunk;
        deflate(zip, flush);
        output_append(writer->output, chunk, sizeof chunk - zip->avail_out);
    } while (!zip->avail_out);
    g_string_truncate(writer->pending, 0);
}

static guint string_index(PprofWriter *writer, const char *text)
{
    void *index;
    if (g_hash_table_lookup_extended(writer->strings, text, NULL, &index))
        return GPOINTER_TO_UINT(index);
    g_autofree char *safe = text_escape(text);
    g_autoptr(GString) bytes = g_string_new(safe);
    put_bytes(writer->pending, PROFILE_STRING, bytes);
    guint count = g_hash_table_size(writer->strings);
    g_hash_table_insert(writer->strings, g_strdup(text), GUINT_TO_POINTER(count));
    return count;
}

PprofWriter *pprof_writer_new(Output *output)
{
    PprofWriter *writer = g_new0(PprofWriter, 1);
    writer->output = output;
    writer->pending = g_string_new(NULL);
    writer->strings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (deflateInit2(&writer->zip, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        g_error("zlib failed to allocate its tables");
    string_index(writer, "");
    return writer;
}

void pprof_writer_free(PprofWriter *writer)
{
    deflateEnd(&writer->zip);
    g_hash_table_unref(writer->strings);
    g_string_free(writer->pending, TRUE);
    g_free(writer);
}

/* `mappings` has the ids so far, by object. */
static guint find_mapping(PprofWriter *writer, GHashTable *mappings, const char *object)
{
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(mappings, object));
    if (id)
        return id;
    id = ++writer->last_id;
    g_hash_table_insert(mappings, (char *)object, GUINT_TO_POINTER(id));
    g_autoptr(GString) message = g_string_new(NULL);
    put_number(message, MAPPING_ID, id);
    put_number(message, MAPPING_FILE, string_index(writer, object));
    put_number(message, MAPPING_HAS_FUNCTIONS, true);
    put_bytes(writer->pending, PROFILE_MAPPING, message);
    return id;
}

static guint add_function(PprofWriter *writer, const FlameFrame *frame, guint mapping)
{
    guint id = ++writer->last_id;
    const char *file = frame->is_inlined ? NULL : frame->node->position.file;
    g_autoptr(GString) message = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    put_number(message, FUNCTION_ID, id);
    put_number(message, FUNCTION_NAME, string_index(writer, frame->name));
    put_number(message, FUNCTION_FILE, string_index(writer, file ? file : ""));
    put_bytes(writer->pending, PROFILE_FUNCTION, message);
    put_number(line, LINE_FUNCTION, id);
    put_number(message, LOCATION_ID, id);
    put_number(message, LOCATION_MAPPING, mapping);
    put_bytes(message, LOCATION_LINE, line);
    put_bytes(writer->pending, PROFILE_LOCATION, message);
    return id;
}

/* Returns the id of each frame's location, by the frame's index. */
static guint *add_functions(PprofWriter *writer, const Profile *profile, const GPtrArray *frames)
{
    g_autoptr(GHashTable) mappings = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    /* pprof takes the first mapping for the program's, and the first frames are the linker's. */
    for (guint i = 0; !g_hash_table_size(mappings) && i < profile->nodes->len; i++)
        if (!profile_in_linker(profile, profile->nodes->pdata[i]) &&
            !node_in_libc(profile->nodes->pdata[i]))
            find_mapping(writer, mappings, ((const Node *)profile->nodes->pdata[i])->object);
    guint *ids = g_new(guint, frames->len);
    for (guint i = 0; i < frames->len; i++) {
        const FlameFrame *frame = frames->pdata[i];
        void *key = frame->is_inlined ? (void *)frame->name : (void *)frame->node;
        ids[i] = GPOINTER_TO_UINT(g_hash_table_lookup(functions, key));
        if (ids[i])
            continue;
        ids[i] = add_function(writer, frame, find_mapping(writer, mappings, frame->node->object));
        g_hash_table_insert(functions, key, GUINT_TO_POINTER(ids[i]));
    }
    return ids;
}

/* A comment that several profiles share is written once. */
static void add_comment(PprofWriter *writer, const char *start, const char *end)
{
    g_autofree char *text = g_strconcat(start, end, NULL);
    if (!g_hash_table_contains(writer->strings, text))
        put_number(writer->pending, PROFILE_COMMENT, string_index(writer, text));
}

static void add_type(PprofWriter *writer, const Profile *profile)
{
    const char *unit = summary_time_unit(profile, profile->event);
    g_autoptr(GString) message = g_string_new(NULL);
    put_number(message, TYPE_NAME,
               string_index(writer, unit ? profile->event : summary_unit(profile)));
    put_number(message, TYPE_UNIT, string_index(writer, unit ? unit : "count"));
    put_bytes(writer->pending, PROFILE_SAMPLE_TYPE, message);
    writer->has_type = true;
}

void pprof_writer_add(PprofWriter *writer, const Profile *profile, const Flame *flame)
{
    if (!writer->has_type)
        add_type(writer, profile);
    if (flame->is_estimate)
        add_comment(writer, "estimated: ", "these stacks are shared out from a call graph");
    if (profile->partial)
        add_comment(writer, "partial: ", profile->partial);
    for (guint i = 0; i < profile->warnings->len; i++)
        add_comment(writer, "warning: ", g_array_index(profile->warnings, Warning, i).message);

    g_autofree guint *ids = add_functions(writer, profile, flame->frames);
    g_autoptr(GString) sample = g_string_new(NULL);
    g_autoptr(GString) stack = g_string_new(NULL);
    for (guint i = 0; i < flame->frames->len; i++) {
        const FlameFrame *leaf = flame->frames->pdata[i];
        if (!leaf->self)
            continue;
        for (const FlameFrame *frame = leaf; frame; frame = frame->parent)
            put_varint(stack, ids[frame->index]);
        put_bytes(sample, SAMPLE_LOCATIONS, stack);
        put_number(sample, SAMPLE_VALUE, MIN(leaf->self, INT64_MAX));
        put_bytes(writer->pending, PROFILE_SAMPLE, sample);
        if (writer->pending->len >= CHUNK_BYTES)
            compress_pending(writer, Z_NO_FLUSH);
    }
}

void pprof_writer_finish(PprofWriter *writer)
{
    compress_pending(writer, Z_FINISH);
}
