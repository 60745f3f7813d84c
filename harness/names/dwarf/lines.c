#include "names/dwarf/lines.h"

#include "names/dwarf/entry.h"
#include "names/intervals.h"

#include <dwarf.h>

enum {
    MOST_FIELDS = 255
};

/* A file or a directory. */
typedef struct {
    DwarfValue name;
    uint64_t directory;
    const char *path; /* made when first needed */
} Listed;

typedef struct {
    uint64_t vaddr;
    uint32_t file, line;
} Row;

/* The constants of the table's program. */
typedef struct {
    DwarfFormat format;
    unsigned address_step, line_range, first_special;
    int line_base;
    ByteStream operand_counts;
} Header;

/* The part of the program for code that is all of one piece. */
typedef struct {
    ByteStream program;
    GArray *rows; /* in order of address, the last of which only ends it; NULL until needed */
} Sequence;

typedef struct LineTable {
    Header header;
    GArray *directories, *files; /* Listed */
    GArray *sequences;
    GArray *intervals; /* address -> index in `sequences` */
    ByteStream unread; /* the program after those */
} LineTable;

/* Before DWARF 5 the lists count from 1, and directory 0 is the unit's. */
static void read_old_lists(const Unit *unit, ByteStream *stream, LineTable *table)
{
    Listed listed = {.name = {DW_FORM_string, .text = unit->directory}};
    do
        g_array_append_val(table->directories, listed);
    while ((listed.name.text = stream_string(stream)) && *listed.name.text);
    g_array_append_val(table->files, (Listed){0});
    while ((listed.name.text = stream_string(stream)) && *listed.name.text) {
        listed.directory = stream_uleb(stream);
        stream_uleb(stream); /* its time */
        stream_uleb(stream); /* its size */
        g_array_append_val(table->files, listed);
    }
}

static void read_list(ByteStream *stream, DwarfFormat format, GArray *list)
{
    uint64_t meanings[MOST_FIELDS], forms[MOST_FIELDS];
    unsigned field_count = stream_number(stream, 1);
    for (unsigned i = 0; i < field_count; i++) {
        meanings[i] = stream_uleb(stream);
        forms[i] = stream_uleb(stream);
    }
    uint64_t count = stream_uleb(stream);
    if (count > stream_left(stream))
        stream_fail(stream);
    for (; count && !stream->failed; count--) {
        Listed listed = {0};
        for (unsigned i = 0; i < field_count; i++) {
            DwarfValue value = value_read(stream, format, forms[i]);
            if (meanings[i] == DW_LNCT_path)
                listed.name = value;
            else if (meanings[i] == DW_LNCT_directory_index)
                listed.directory = value.number;
        }
        g_array_append_val(list, listed);
    }
}

/* Leaves `program` at its first instruction. */
static bool read_header(const Unit *unit, ByteStream *program, LineTable *table)
{
    Header *header = &table->header;
    unsigned version = header->format.version = stream_number(program, 2);
    if (version >= 5)
        stream_skip(program, 2); /* the sizes of an address and of a segment */
    ByteStream stream = stream_take(program, stream_number(program, header->format.offset_size));
    header->address_step = stream_number(&stream, 1);
    stream_skip(&stream, version >= 4 ? 2 : 1); /* operations in an instruction; is_stmt */
    header->line_base = (int)bits_sign_extend(stream_number(&stream, 1), 8);
    header->line_range = stream_number(&stream, 1);
    header->first_special = stream_number(&stream, 1);
    header->operand_counts = stream_take(&stream, header->first_special - 1);
    if (version >= 5) {
        read_list(&stream, header->format, table->directories);
        read_list(&stream, header->format, table->files);
    } else {
        read_old_lists(unit, &stream, table);
    }
    return !stream.failed && header->line_range && version >= 2 && version <= 5;
}

/* Carries out one instruction that is not an extended one. Returns whether it makes a row. */
static inline bool step(ByteStream *program, const Header *header, unsigned opcode, Row *row)
{
    if (opcode >= header->first_special) {
        unsigned special = opcode - header->first_special;
        row->vaddr += (uint64_t)(special / header->line_range) * header->address_step;
        row->line += (uint32_t)header->line_base + special % header->line_range;
        return true;
    }
    switch (opcode) {
    case DW_LNS_advance_pc:
        row->vaddr += stream_uleb(program) * header->address_step;
        break;
    case DW_LNS_advance_line:
        row->line += (uint32_t)stream_leb(program, true);
        break;
    case DW_LNS_set_file:
        row->file = stream_uleb(program);
        break;
    case DW_LNS_const_add_pc:
        row->vaddr +=
            (uint64_t)((255 - header->first_special) / header->line_range) * header->address_step;
        break;
    case DW_LNS_fixed_advance_pc:
        row->vaddr += stream_number(program, 2);
        break;
    default:
        for (uint64_t left = stream_peek(header->operand_counts, opcode - 1, 1); left; left--)
            stream_uleb(program);
    }
    return opcode == DW_LNS_copy;
}

/* Of several rows for one address, the last holds. Optimised code has three or so to each. */
static void keep_row(GArray *rows, Row row)
{
    if (rows->len && g_array_index(rows, Row, rows->len - 1).vaddr == row.vaddr)
        g_array_index(rows, Row, rows->len - 1) = row;
    else
        g_array_append_val(rows, row);
}

/* Runs up to the end of a sequence, and returns its addresses. `rows` may be NULL. */
static Interval run_sequence(ByteStream *program, const Header *header, GArray *rows)
{
    g_assert(header->line_range); /* read_header refuses 0 */
    Row row = {.file = 1, .line = 1};
    uint64_t start = UINT64_MAX;
    while (stream_left(program)) {
        unsigned opcode = *program->at++, extended = 0;
        if (!opcode) {
            ByteStream operands = stream_take(program, stream_uleb(program));
            extended = stream_number(&operands, 1);
            if (extended == DW_LNE_set_address)
                row.vaddr = stream_number(&operands, stream_left(&operands));
        }
        if (opcode ? !step(program, header, opcode, &row) : extended != DW_LNE_end_sequence)
            continue;
        start = MIN(start, row.vaddr);
        if (rows)
            keep_row(rows, row);
        if (!opcode)
            return (Interval){.start = start, .end = row.vaddr};
    }
    return (Interval){0};
}

/*
 * Reads on until it has the sequence of `vaddr`. Only where each lies is kept: most are for code
 * that never ran. It at least doubles their number, so that they are seldom sorted.
 */
static void index_more_sequences(const Unit *unit, LineTable *table, uint64_t vaddr)
{
    guint wanted = 2 * table->sequences->len;
    bool is_found = false;
    while (stream_left(&table->unread) && (!is_found || table->sequences->len < wanted)) {
        Sequence sequence = {table->unread, NULL};
        Interval covered = run_sequence(&table->unread, &table->header, NULL);
        if (covered.start < unit->file->code_start)
            continue;
        is_found |= vaddr >= covered.start && vaddr < covered.end;
        intervals_add(table->intervals, covered.start, covered.end, table->sequences->len);
        g_array_append_val(table->sequences, sequence);
    }
    intervals_sort(table->intervals, LOWEST_WINS);
    if (table->unread.failed)
        unit_warn_of_damage(unit, ".debug_line");
}

static LineTable *table_of(Unit *unit)
{
    if (unit->lines)
        return unit->lines;
    LineTable *table = unit->lines = g_new(LineTable, 1);
    *table = (LineTable){{.format = unit->format},
                         g_array_new(FALSE, FALSE, sizeof(Listed)),
                         g_array_new(FALSE, FALSE, sizeof(Listed)),
                         g_array_new(FALSE, FALSE, sizeof(Sequence)),
                         intervals_new(),
                         .unread = {0}};
    if (!unit->has_line_table)
        return table;
    ByteStream rest = stream_from(unit_section(unit, DEBUG_LINE), unit->line_table);
    ByteStream program = unit_take(&rest, &table->header.format.offset_size);
    if (read_header(unit, &program, table))
        table->unread = program;
    else
        unit_warn_of_damage(unit, ".debug_line");
    return table;
}

void lines_free(LineTable *table)
{
    g_array_unref(table->directories);
    g_array_unref(table->files);
    for (guint i = 0; i < table->sequences->len; i++)
        g_clear_pointer(&g_array_index(table->sequences, Sequence, i).rows, g_array_unref);
    g_array_unref(table->sequences);
    g_array_unref(table->intervals);
    g_free(table);
}

static char *make_path(const Unit *unit, const char *directory, const char *name)
{
    g_autofree char *path = directory && !g_path_is_absolute(name)
                                ? g_build_filename(directory, name, NULL)
                                : g_strdup(name);
    bool has_root = unit->directory && g_path_is_absolute(unit->directory);
    return has_root || g_path_is_absolute(path)
               ? g_canonicalize_filename(path, has_root ? unit->directory : "/")
               : g_steal_pointer(&path);
}

const char *lines_file(Unit *unit, uint64_t number)
{
    const LineTable *table = table_of(unit);
    if (number >= table->files->len)
        return NULL;
    Listed *file = &g_array_index(table->files, Listed, number);
    const char *name = file->path ? NULL : value_string(unit, file->name);
    if (name) {
        DwarfValue directory = file->directory < table->directories->len
                                   ? g_array_index(table->directories, Listed, file->directory).name
                                   : (DwarfValue){0};
        file->path = findings_keep(unit_findings(unit),
                                   make_path(unit, value_string(unit, directory), name));
    }
    return file->path;
}

LineRun lines_find(Unit *unit, uint64_t vaddr)
{
    LineTable *table = table_of(unit);
    const Interval *found = intervals_find(table->intervals, vaddr);
    if (!found && stream_left(&table->unread)) {
        index_more_sequences(unit, table, vaddr);
        found = intervals_find(table->intervals, vaddr);
    }
    if (!found)
        return (LineRun){0};
    Sequence *sequence = &g_array_index(table->sequences, Sequence, found->value);
    if (!sequence->rows) {
        sequence->rows = g_array_new(FALSE, FALSE, sizeof(Row));
        run_sequence(&sequence->program, &table->header, sequence->rows);
    }
    const Row *rows = (const Row *)sequence->rows->data;
    guint low = 0, high = sequence->rows->len - 1;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        if (rows[middle].vaddr <= vaddr)
            low = middle;
        else
            high = middle;
    }
    Row row = rows[low];
    const char *file = lines_file(unit, row.file);
    return (LineRun){
        row.vaddr, rows[high].vaddr, {file, file && row.line <= INT_MAX ? (int)row.line : 0}};
}
