#include "names/dwarf/entry.h"

#include <dwarf.h>

enum {
    VARIABLE_SIZE = -1
};

typedef struct {
    DwarfAttribute attribute;
    unsigned form;
    int size;          /* in an entry, or VARIABLE_SIZE */
    uint64_t constant; /* for DW_FORM_implicit_const */
} Field;

/* The layout that many entries share. */
typedef struct {
    uint64_t code;
    EntryKind kind;
    guint first_field, field_count;
    /* Most entries have a fixed size, and are passed over in one step. */
    guint fixed_count;   /* of the first fields, up to the sibling or one whose size varies */
    uint64_t fixed_size; /* of those fields */
} Abbreviation;

typedef struct Abbreviations {
    ByteStream unparsed;
    DwarfFormat format;
    GArray *list;   /* Abbreviation */
    GArray *fields; /* Field */
} Abbreviations;

Abbreviations *abbreviations_new(ByteStream table, DwarfFormat format)
{
    Abbreviations *abbreviations = g_new(Abbreviations, 1);
    *abbreviations = (Abbreviations){table, format, g_array_new(FALSE, FALSE, sizeof(Abbreviation)),
                                     g_array_new(FALSE, FALSE, sizeof(Field))};
    return abbreviations;
}

void abbreviations_free(void *data)
{
    Abbreviations *abbreviations = data;
    g_array_unref(abbreviations->list);
    g_array_unref(abbreviations->fields);
    g_free(abbreviations);
}

static DwarfAttribute attribute_of(uint64_t name)
{
    switch (name) {
    case DW_AT_name:
        return AT_NAME;
    case DW_AT_linkage_name:
    case DW_AT_MIPS_linkage_name:
        return AT_LINKAGE_NAME;
    case DW_AT_abstract_origin:
    case DW_AT_specification:
        return AT_ORIGIN;
    case DW_AT_low_pc:
        return AT_LOW_PC;
    case DW_AT_high_pc:
        return AT_HIGH_PC;
    case DW_AT_ranges:
        return AT_RANGES;
    case DW_AT_call_file:
        return AT_CALL_FILE;
    case DW_AT_call_line:
        return AT_CALL_LINE;
    case DW_AT_language:
        return AT_LANGUAGE;
    case DW_AT_comp_dir:
        return AT_DIRECTORY;
    case DW_AT_stmt_list:
        return AT_LINE_TABLE;
    case DW_AT_str_offsets_base:
        return AT_STRING_BASE;
    case DW_AT_addr_base:
    case DW_AT_GNU_addr_base:
        return AT_ADDRESS_BASE;
    case DW_AT_rnglists_base:
        return AT_RANGE_LIST_BASE;
    case DW_AT_dwo_name:
    case DW_AT_GNU_dwo_name:
        return AT_SPLIT_NAME;
    case DW_AT_GNU_dwo_id:
        return AT_SPLIT_ID;
    case DW_AT_GNU_ranges_base:
        return AT_SPLIT_RANGE_BASE;
    case DW_AT_sibling:
        return AT_SIBLING;
    default:
        return AT_OTHER;
    }
}

static inline int size_of_form(DwarfFormat format, unsigned form)
{
    switch (form) {
    case DW_FORM_flag_present:
    case DW_FORM_implicit_const:
        return 0;
    case DW_FORM_data1:
    case DW_FORM_flag:
    case DW_FORM_ref1:
    case DW_FORM_strx1:
    case DW_FORM_addrx1:
        return 1;
    case DW_FORM_data2:
    case DW_FORM_ref2:
    case DW_FORM_strx2:
    case DW_FORM_addrx2:
        return 2;
    case DW_FORM_strx3:
    case DW_FORM_addrx3:
        return 3;
    case DW_FORM_data4:
    case DW_FORM_ref4:
    case DW_FORM_ref_sup4:
    case DW_FORM_strx4:
    case DW_FORM_addrx4:
        return 4;
    case DW_FORM_data8:
    case DW_FORM_ref8:
    case DW_FORM_ref_sup8:
    case DW_FORM_ref_sig8:
        return 8;
    case DW_FORM_data16:
        return 16;
    case DW_FORM_addr:
        return (int)format.address_size;
    case DW_FORM_ref_addr:
        return (int)(format.version == 2 ? format.address_size : format.offset_size);
    case DW_FORM_strp:
    case DW_FORM_line_strp:
    case DW_FORM_strp_sup:
    case DW_FORM_sec_offset:
    case DW_FORM_GNU_ref_alt:
    case DW_FORM_GNU_strp_alt:
        return (int)format.offset_size;
    default:
        return VARIABLE_SIZE;
    }
}

static bool parse_abbreviation(Abbreviations *table)
{
    ByteStream *stream = &table->unparsed;
    Abbreviation parsed = {.code = stream_uleb(stream), .first_field = table->fields->len};
    if (!parsed.code) {
        stream_fail(stream); /* what follows is another table */
        return false;
    }
    parsed.kind.tag = stream_uleb(stream);
    parsed.kind.has_children = stream_number(stream, 1);
    for (;; parsed.field_count++) {
        Field field = {.attribute = attribute_of(stream_uleb(stream))};
        field.form = stream_uleb(stream);
        if (!field.form)
            break;
        if (field.form == DW_FORM_implicit_const)
            field.constant = stream_leb(stream, true);
        field.size = size_of_form(table->format, field.form);
        if (field.size != VARIABLE_SIZE && field.attribute != AT_SIBLING &&
            parsed.fixed_count == parsed.field_count) {
            parsed.fixed_count++;
            parsed.fixed_size += (uint64_t)field.size;
        }
        parsed.kind.has_code |= field.attribute == AT_LOW_PC || field.attribute == AT_RANGES;
        g_array_append_val(table->fields, field);
    }
    g_array_append_val(table->list, parsed);
    return true;
}

/* Compilers number them from 1, in order. */
static inline const Abbreviation *in_its_place(const GArray *list, uint64_t code)
{
    return code <= list->len && g_array_index(list, Abbreviation, code - 1).code == code
               ? &g_array_index(list, Abbreviation, code - 1)
               : NULL;
}

static const Abbreviation *search_abbreviations(Abbreviations *table, uint64_t code)
{
    const GArray *list = table->list;
    while (list->len < code && parse_abbreviation(table))
        ;
    const Abbreviation *found = in_its_place(list, code);
    for (guint i = 0; !found && (i < list->len || parse_abbreviation(table)); i++)
        if (g_array_index(list, Abbreviation, i).code == code)
            found = &g_array_index(list, Abbreviation, i);
    return found;
}

/* Reads the code that starts an entry. NULL for the code 0, and for one that fails the stream. */
static inline const Abbreviation *read_abbreviation(Abbreviations *table, ByteStream *stream)
{
    uint64_t code = stream_uleb(stream);
    if (!code)
        return NULL;
    const Abbreviation *found = in_its_place(table->list, code);
    if (!found && !(found = search_abbreviations(table, code)))
        stream_fail(stream);
    return found;
}

DwarfValue value_read(ByteStream *stream, DwarfFormat format, unsigned form)
{
    DwarfValue value = {.form = form == DW_FORM_indirect ? stream_uleb(stream) : form};
    int size = size_of_form(format, value.form);
    if (size != VARIABLE_SIZE) {
        value.number = stream_number(stream, (size_t)size);
        return value;
    }
    switch (value.form) {
    case DW_FORM_sdata:
    case DW_FORM_udata:
    case DW_FORM_ref_udata:
    case DW_FORM_strx:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
    case DW_FORM_GNU_addr_index:
    case DW_FORM_GNU_str_index:
        value.number = stream_leb(stream, value.form == DW_FORM_sdata);
        break;
    case DW_FORM_string:
        value.text = stream_string(stream);
        break;
    case DW_FORM_block:
    case DW_FORM_exprloc:
        stream_skip(stream, stream_uleb(stream));
        break;
    case DW_FORM_block1:
        stream_skip(stream, stream_number(stream, 1));
        break;
    case DW_FORM_block2:
        stream_skip(stream, stream_number(stream, 2));
        break;
    case DW_FORM_block4:
        stream_skip(stream, stream_number(stream, 4));
        break;
    default:
        stream_fail(stream);
    }
    return value;
}

static const Field *field_of(const Unit *unit, const Abbreviation *abbreviation, guint index)
{
    return &g_array_index(unit->abbreviations->fields, Field, abbreviation->first_field + index);
}

static inline DwarfValue read_field(const Unit *unit, const Field *field, ByteStream *stream)
{
    if (field->size == VARIABLE_SIZE)
        return value_read(stream, unit->format, field->form);
    return (DwarfValue){
        field->form, {field->size ? stream_number(stream, (size_t)field->size) : field->constant}};
}

bool entry_read(EntryRef ref, DwarfEntry *entry)
{
    *entry = (DwarfEntry){0};
    ByteStream stream = stream_from(ref.unit->bytes, ref.offset);
    const Abbreviation *abbreviation = read_abbreviation(ref.unit->abbreviations, &stream);
    for (guint i = 0; abbreviation && i < abbreviation->field_count; i++) {
        const Field *field = field_of(ref.unit, abbreviation, i);
        entry->values[field->attribute] = read_field(ref.unit, field, &stream);
    }
    if (stream.failed)
        unit_warn_of_damage(ref.unit, ".debug_info");
    return !stream.failed;
}

EntryKind entry_skip(const Unit *unit, ByteStream *stream)
{
    const Abbreviation *abbreviation = read_abbreviation(unit->abbreviations, stream);
    EntryKind kind = {0};
    if (abbreviation) {
        kind = abbreviation->kind;
        stream_skip(stream, abbreviation->fixed_size);
        for (guint i = abbreviation->fixed_count; i < abbreviation->field_count; i++) {
            const Field *field = field_of(unit, abbreviation, i);
            DwarfValue value = read_field(unit, field, stream);
            if (field->attribute == AT_SIBLING && value.form != DW_FORM_ref_addr)
                kind.sibling = value.number;
        }
    }
    if (stream->failed)
        unit_warn_of_damage(unit, ".debug_info");
    return stream->failed ? (EntryKind){0} : kind;
}

static const char *string_in(const Unit *unit, DwarfFile *file, DebugSection which, uint64_t offset)
{
    const char *text = file ? stream_string_at(sections_get(&file->sections, which), offset) : NULL;
    if (file && !text)
        unit_warn_of_damage(unit, which == DEBUG_STR ? ".debug_str" : ".debug_line_str");
    return text;
}

const char *value_string(const Unit *unit, DwarfValue value)
{
    unsigned width = unit->format.offset_size;
    switch (value.form) {
    case DW_FORM_string:
        return value.text;
    case DW_FORM_strp:
        return string_in(unit, unit->file, DEBUG_STR, value.number);
    case DW_FORM_line_strp:
        return string_in(unit, unit->file, DEBUG_LINE_STR, value.number);
    case DW_FORM_strp_sup:
    case DW_FORM_GNU_strp_alt:
        return string_in(unit, unit->file->shared, DEBUG_STR, value.number);
    case DW_FORM_strx:
    case DW_FORM_strx1:
    case DW_FORM_strx2:
    case DW_FORM_strx3:
    case DW_FORM_strx4:
    case DW_FORM_GNU_str_index:
        return string_in(unit, unit->file, DEBUG_STR,
                         stream_peek(unit_section(unit, DEBUG_STR_OFFSETS),
                                     unit->string_base + value.number * width, width));
    default:
        return NULL;
    }
}

uint64_t value_address(const Unit *unit, DwarfValue value)
{
    const Unit *linked = unit->skeleton ? unit->skeleton : unit;
    unsigned width = unit->format.address_size;
    switch (value.form) {
    case DW_FORM_addr:
        return value.number;
    case DW_FORM_addrx:
    case DW_FORM_addrx1:
    case DW_FORM_addrx2:
    case DW_FORM_addrx3:
    case DW_FORM_addrx4:
    case DW_FORM_GNU_addr_index:
        return stream_peek(unit_section(linked, DEBUG_ADDR),
                           linked->address_base + value.number * width, width);
    default:
        return 0;
    }
}

static EntryRef entry_in(DwarfFile *file, uint64_t offset)
{
    Unit *unit = file ? unit_holding(file, offset) : NULL;
    return (EntryRef){unit, unit ? offset - unit->offset : 0};
}

EntryRef value_reference(Unit *unit, DwarfValue value)
{
    switch (value.form) {
    case DW_FORM_ref1:
    case DW_FORM_ref2:
    case DW_FORM_ref4:
    case DW_FORM_ref8:
    case DW_FORM_ref_udata:
        return (EntryRef){unit, value.number};
    case DW_FORM_ref_addr:
        return entry_in(unit->file, value.number);
    case DW_FORM_ref_sup4:
    case DW_FORM_ref_sup8:
    case DW_FORM_GNU_ref_alt:
        return entry_in(unit->file->shared, value.number);
    default:
        return (EntryRef){0};
    }
}
