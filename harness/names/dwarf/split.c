#include "names/dwarf/split.h"

#include "object/debug_search.h"

#include <dwarf.h>

static DwarfFile *add_file(SplitSearch *search, Sections sections, const Unit *skeleton)
{
    DwarfFile *file = dwarf_file_new(sections, skeleton->file->code_start);
    g_ptr_array_add(search->dwarf_files, file);
    return file;
}

static DwarfFile *open_file(SplitSearch *search, const char *path, const Unit *skeleton)
{
    ElfFile *elf = elf_file_open_debug(path);
    if (!elf)
        return NULL;
    g_ptr_array_add(search->elf_files, elf);
    return add_file(search, sections_of(elf, true, unit_findings(skeleton)), skeleton);
}

/* The id tells a file of this build from one that a later build has written. */
static Unit *find_by_id(DwarfFile *file, const Unit *skeleton)
{
    const GArray *offsets = file ? dwarf_file_unit_offsets(file) : NULL;
    for (guint i = 0; offsets && i < offsets->len; i++) {
        Unit *unit = unit_at(file, g_array_index(offsets, uint64_t, i));
        if (unit && unit->split_id == skeleton->split_id)
            return unit;
    }
    return NULL;
}

/* The unit's row in a package's index, counted from 1, by the hash table of DWARF 5, 7.3.5.3. */
static uint64_t find_row(ByteStream ids, ByteStream rows, uint64_t id)
{
    uint64_t slots = stream_left(&rows) / 4;
    for (uint64_t tried = 0, slot = id; tried < slots; tried++, slot += id >> 32 | 1) {
        slot &= slots - 1;
        uint64_t row = stream_peek(rows, 4 * slot, 4);
        if (!row || stream_peek(ids, 8 * slot, 8) == id)
            return row;
    }
    return 0;
}

/* A package strings together the sections of many .dwo files. This cuts one file's out again. */
static DwarfFile *cut_from_package(SplitSearch *search, const Unit *skeleton)
{
    static const struct {
        unsigned column;
        DebugSection section;
    } parts[] = {{DW_SECT_INFO, DEBUG_INFO},
                 {DW_SECT_ABBREV, DEBUG_ABBREV},
                 {DW_SECT_STR_OFFSETS, DEBUG_STR_OFFSETS},
                 {DW_SECT_RNGLISTS, DEBUG_RNGLISTS}};
    Sections *whole = &search->package->sections;
    ByteStream index = stream_from(sections_get(whole, DEBUG_CU_INDEX), 4);
    uint64_t row_size = 4 * stream_number(&index, 4), row_count = stream_number(&index, 4);
    uint64_t slots = stream_number(&index, 4);
    ByteStream ids = stream_take(&index, 8 * slots), rows = stream_take(&index, 4 * slots);
    ByteStream columns = stream_take(&index, row_size);
    ByteStream offsets = stream_take(&index, row_size * row_count), sizes = index;
    uint64_t row = find_row(ids, rows, skeleton->split_id);
    if (!row)
        return NULL;
    Sections cut = {.elf = whole->elf, .findings = whole->findings};
    cut.bytes[DEBUG_STR] = sections_get(whole, DEBUG_STR);
    for (uint64_t column = 0; column < stream_left(&columns); column += 4) {
        uint64_t cell = (row - 1) * row_size + column;
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            if (stream_peek(columns, column, 4) != parts[i].column)
                continue;
            ByteStream rest =
                stream_from(sections_get(whole, parts[i].section), stream_peek(offsets, cell, 4));
            cut.bytes[parts[i].section] = stream_take(&rest, stream_peek(sizes, cell, 4));
        }
    }
    return add_file(search, cut, skeleton);
}

static Unit *find_in_package(SplitSearch *search, const Unit *skeleton)
{
    if (!search->was_package_sought) {
        search->was_package_sought = true;
        g_autoptr(GPtrArray) paths = debug_search_package_paths(search->object);
        for (guint i = 0; !search->package && i < paths->len; i++)
            search->package = open_file(search, paths->pdata[i], skeleton);
    }
    return search->package ? find_by_id(cut_from_package(search, skeleton), skeleton) : NULL;
}

static Unit *find_in_own_file(SplitSearch *search, const Unit *skeleton)
{
    g_autoptr(GPtrArray) paths =
        debug_search_split_paths(search->object, skeleton->directory, skeleton->split_name);
    Unit *found = NULL;
    for (guint i = 0; !found && i < paths->len; i++)
        found = find_by_id(open_file(search, paths->pdata[i], skeleton), skeleton);
    if (!found)
        findings_warn(unit_findings(skeleton), search->object->path,
                      "its split debug file %s is missing or of another build, and is in no .dwp "
                      "file, so inlined functions are missing",
                      (char *)paths->pdata[0]);
    return found;
}

Unit *split_unit_of(SplitSearch *search, Unit *unit)
{
    if (unit->split_name && !unit->was_split_sought) {
        unit->was_split_sought = true;
        unit->split = find_in_package(search, unit);
        if (!unit->split)
            unit->split = find_in_own_file(search, unit);
        if (unit->split)
            unit->split->skeleton = unit;
    }
    return unit->split ? unit->split : unit;
}
