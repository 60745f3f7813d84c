#include "names/dwarf/unit.h"

#include "names/dwarf/entry.h"

#include <dwarf.h>

DwarfFile *dwarf_file_new(Sections sections, uint64_t code_start)
{
    DwarfFile *file = g_new(DwarfFile, 1);
    *file =
        (DwarfFile){.sections = sections,
                    .code_start = code_start,
                    .units = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                    .abbreviations = g_hash_table_new_full(NULL, NULL, NULL, abbreviations_free),
                    .names = g_hash_table_new(NULL, NULL),
                    .demangled = g_hash_table_new(NULL, NULL)};
    return file;
}

void dwarf_file_free(DwarfFile *file, void (*clear_unit)(Unit *unit))
{
    GHashTableIter units;
    g_hash_table_iter_init(&units, file->units);
    for (void *unit; g_hash_table_iter_next(&units, NULL, &unit);)
        if (unit)
            clear_unit(unit);
    g_hash_table_unref(file->units);
    g_hash_table_unref(file->abbreviations);
    g_hash_table_unref(file->names);
    g_hash_table_unref(file->demangled);
    g_clear_pointer(&file->offsets, g_array_unref);
    sections_clear(&file->sections);
    g_free(file);
}

static void warn_of_damage(const DwarfFile *file, const char *section)
{
    findings_warn(file->sections.findings, file->sections.elf->path,
                  "%s is damaged, so some source lines or inlined functions are missing", section);
}

void unit_warn_of_damage(const Unit *unit, const char *section)
{
    warn_of_damage(unit->file, section);
}

ByteStream unit_take(ByteStream *stream, unsigned *offset_size)
{
    uint64_t length = stream_number(stream, 4);
    *offset_size = length == UINT32_MAX ? 8 : 4;
    return stream_take(stream, length == UINT32_MAX ? stream_number(stream, 8) : length);
}

const GArray *dwarf_file_unit_offsets(DwarfFile *file)
{
    if (file->offsets)
        return file->offsets;
    file->offsets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    ByteStream all = sections_get(&file->sections, DEBUG_INFO);
    for (ByteStream rest = all; stream_left(&rest);) {
        unsigned offset_size;
        uint64_t offset = (uint64_t)(rest.at - all.at);
        ByteStream unit = unit_take(&rest, &offset_size);
        if (unit.failed)
            warn_of_damage(file, ".debug_info");
        else if (stream_left(&unit)) /* not a linker's padding */
            g_array_append_val(file->offsets, offset);
    }
    return file->offsets;
}

static struct Abbreviations *abbreviations_at(Unit *unit, uint64_t offset)
{
    GHashTable *known = unit->file->abbreviations;
    struct Abbreviations *found = g_hash_table_lookup(known, GSIZE_TO_POINTER(offset));
    if (!found) {
        found =
            abbreviations_new(stream_from(unit_section(unit, DEBUG_ABBREV), offset), unit->format);
        g_hash_table_insert(known, GSIZE_TO_POINTER(offset), found);
    }
    return found;
}

static bool read_header(Unit *unit)
{
    DwarfFormat *format = &unit->format;
    ByteStream rest = unit->bytes = stream_from(unit_section(unit, DEBUG_INFO), unit->offset);
    ByteStream header = unit_take(&rest, &format->offset_size);
    unit->bytes.end = header.end;
    format->version = stream_number(&header, 2);
    if (!header.failed && (format->version < 2 || format->version > 5)) {
        findings_warn(unit_findings(unit), unit->file->sections.elf->path,
                      "its debug information is DWARF %u, and only versions 2 to 5 are read",
                      format->version);
        return false;
    }
    unsigned type = DW_UT_compile;
    if (format->version == 5) {
        type = stream_number(&header, 1);
        format->address_size = stream_number(&header, 1);
    }
    uint64_t abbreviations = stream_number(&header, format->offset_size);
    if (format->version < 5)
        format->address_size = stream_number(&header, 1);
    if (type == DW_UT_skeleton || type == DW_UT_split_compile)
        unit->split_id = stream_number(&header, 8);
    if (type == DW_UT_type || type == DW_UT_split_type)
        stream_skip(&header, 8 + format->offset_size);
    if (header.failed || (format->address_size != 4 && format->address_size != 8)) {
        unit_warn_of_damage(unit, ".debug_info");
        return false;
    }
    unit->abbreviations = abbreviations_at(unit, abbreviations);
    unit->root = (uint64_t)(header.at - unit->bytes.at);
    /* A split unit states no bases: its tables start right after their headers. */
    if (type == DW_UT_split_compile) {
        unit->string_base = format->offset_size == 8 ? 16 : 8;
        unit->range_list_base = unit->string_base + 4;
    }
    return true;
}

static bool read_root(Unit *unit)
{
    DwarfEntry root;
    if (!entry_read((EntryRef){unit, unit->root}, &root))
        return false;
    const DwarfValue *values = root.values;
    if (values[AT_STRING_BASE].form)
        unit->string_base = values[AT_STRING_BASE].number;
    if (values[AT_RANGE_LIST_BASE].form)
        unit->range_list_base = values[AT_RANGE_LIST_BASE].number;
    if (values[AT_SPLIT_ID].form)
        unit->split_id = values[AT_SPLIT_ID].number;
    unit->address_base = values[AT_ADDRESS_BASE].number;
    unit->split_range_base = values[AT_SPLIT_RANGE_BASE].number;
    unit->language = values[AT_LANGUAGE].number;
    unit->has_line_table = values[AT_LINE_TABLE].form;
    unit->line_table = values[AT_LINE_TABLE].number;
    unit->base_address = value_address(unit, values[AT_LOW_PC]);
    unit->directory = value_string(unit, values[AT_DIRECTORY]);
    unit->split_name = value_string(unit, values[AT_SPLIT_NAME]);
    return true;
}

Unit *unit_at(DwarfFile *file, uint64_t offset)
{
    void *known;
    if (g_hash_table_lookup_extended(file->units, GSIZE_TO_POINTER(offset), NULL, &known))
        return known;
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){.file = file, .offset = offset};
    if (!read_header(unit) || !read_root(unit))
        g_clear_pointer(&unit, g_free);
    g_hash_table_insert(file->units, GSIZE_TO_POINTER(offset), unit);
    return unit;
}

Unit *unit_holding(DwarfFile *file, uint64_t offset)
{
    const GArray *offsets = dwarf_file_unit_offsets(file);
    guint low = 0, high = offsets->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(offsets, uint64_t, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? unit_at(file, g_array_index(offsets, uint64_t, low - 1)) : NULL;
}
