#include "names/dwarf/source.h"

#include "names/dwarf/inlined.h"
#include "names/dwarf/lines.h"
#include "names/dwarf/ranges.h"
#include "names/dwarf/split.h"
#include "object/debug_search.h"

struct DwarfSource {
    DwarfFile *file;
    GPtrArray *elf_files, *dwarf_files; /* all that were opened */
    SplitSearch split;
    GArray *unit_offsets; /* uint64_t */
    /* Address -> index in `unit_offsets`. `unlisted` is NULL until an address is not in `listed`.
     */
    GArray *listed, *unlisted;
    LineRun last_run;
    Unit *last_unit; /* of `last_run` */
};

static void clear_unit(Unit *unit)
{
    g_clear_pointer(&unit->lines, lines_free);
    scopes_free(unit->last_pass, inlined_free);
}

static void free_dwarf_file(void *file)
{
    dwarf_file_free(file, clear_unit);
}

static void free_elf_file(void *file)
{
    elf_file_free(file);
}

static uint64_t find_code_start(const ElfFile *elf)
{
    uint64_t lowest = UINT64_MAX;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR)
            lowest = MIN(lowest, header.sh_addr);
    return lowest;
}

/* .gnu_debugaltlink holds a path and a build id. dwz -5 writes .debug_sup, with a checksum. */
static void open_shared(DwarfSource *source, const ElfFile *debug, Findings *findings)
{
    GElf_Shdr header;
    bool is_standard = !elf_file_section(debug, ".gnu_debugaltlink", &header);
    if (is_standard && !elf_file_section(debug, ".debug_sup", &header))
        return;
    ByteStream link = stream_from(sections_raw(debug, &header), is_standard ? 3 : 0);
    const char *path = stream_string(&link);
    if (is_standard)
        link = stream_take(&link, stream_uleb(&link));
    ElfFile *elf = path ? debug_search_open_shared(debug, path, link.at, stream_left(&link)) : NULL;
    if (!elf) {
        findings_warn(findings, debug->path,
                      "the file %s, into which dwz moved part of its debug information, is missing "
                      "or of another build, so some names and paths are missing",
                      path ? path : "???");
        return;
    }
    g_ptr_array_add(source->elf_files, elf);
    source->file->shared = dwarf_file_new(sections_of(elf, false, findings), UINT64_MAX);
    g_ptr_array_add(source->dwarf_files, source->file->shared);
}

/* .debug_aranges gives the addresses of the units without a look at any of them. */
static void index_listed_units(DwarfSource *source)
{
    ByteStream rest = sections_get(&source->file->sections, DEBUG_ARANGES);
    while (stream_left(&rest)) {
        const uint8_t *start = rest.at;
        unsigned offset_size;
        ByteStream set = unit_take(&rest, &offset_size);
        stream_skip(&set, 2); /* the version */
        uint64_t offset = stream_number(&set, offset_size), width = stream_number(&set, 1);
        if (!stream_skip(&set, 1) || (width != 4 && width != 8))
            continue;
        stream_skip(&set, -(uint64_t)(set.at - start) % (2 * width));
        while (stream_left(&set)) {
            uint64_t vaddr = stream_number(&set, width), size = stream_number(&set, width);
            if (vaddr >= source->file->code_start)
                intervals_add(source->listed, vaddr, vaddr + size, source->unit_offsets->len);
        }
        g_array_append_val(source->unit_offsets, offset);
    }
    /* Many units may claim one copy of a template. The linker kept the first unit's. */
    intervals_sort(source->listed, LOWEST_WINS);
}

/* clang and Go write no .debug_aranges, so the first entries of their units have to be read. */
static void index_unlisted_units(DwarfSource *source)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < source->unit_offsets->len; i++)
        g_hash_table_add(listed,
                         GSIZE_TO_POINTER(g_array_index(source->unit_offsets, uint64_t, i)));
    source->unlisted = intervals_new();
    const GArray *all = dwarf_file_unit_offsets(source->file);
    for (guint i = 0; i < all->len; i++) {
        uint64_t offset = g_array_index(all, uint64_t, i);
        Unit *unit = g_hash_table_contains(listed, GSIZE_TO_POINTER(offset))
                         ? NULL
                         : unit_at(source->file, offset);
        if (!unit)
            continue;
        ranges_add((EntryRef){unit, unit->root}, source->unlisted, source->unit_offsets->len);
        g_array_append_val(source->unit_offsets, offset);
    }
    intervals_sort(source->unlisted, LOWEST_WINS);
}

static Unit *unit_for(DwarfSource *source, uint64_t vaddr)
{
    const Interval *found = intervals_find(source->listed, vaddr);
    if (!found && !source->unlisted)
        index_unlisted_units(source);
    if (!found)
        found = intervals_find(source->unlisted, vaddr);
    return found
               ? unit_at(source->file, g_array_index(source->unit_offsets, uint64_t, found->value))
               : NULL;
}

DwarfSource *dwarf_source_new(const ElfFile *object, const ElfFile *debug, Findings *findings)
{
    if (!sections_has_dwarf(debug))
        return NULL;
    DwarfSource *source = g_new0(DwarfSource, 1);
    source->file = dwarf_file_new(sections_of(debug, false, findings), find_code_start(debug));
    source->elf_files = g_ptr_array_new_with_free_func(free_elf_file);
    source->dwarf_files = g_ptr_array_new_with_free_func(free_dwarf_file);
    g_ptr_array_add(source->dwarf_files, source->file);
    source->split = (SplitSearch){
        .object = object, .elf_files = source->elf_files, .dwarf_files = source->dwarf_files};
    source->unit_offsets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    source->listed = intervals_new();
    open_shared(source, debug, findings);
    index_listed_units(source);
    return source;
}

void dwarf_source_free(DwarfSource *source)
{
    g_ptr_array_unref(source->dwarf_files);
    g_ptr_array_unref(source->elf_files);
    g_array_unref(source->unit_offsets);
    g_array_unref(source->listed);
    g_clear_pointer(&source->unlisted, g_array_unref);
    g_free(source);
}

SourceLine dwarf_source_line(DwarfSource *source, uint64_t vaddr)
{
    LineRun *run = &source->last_run;
    if (vaddr < run->start || vaddr >= run->end) {
        Unit *unit = source->last_unit = unit_for(source, vaddr);
        *run = unit ? lines_find(unit, vaddr) : (LineRun){.start = vaddr, .end = vaddr + 1};
    }
    return run->source;
}

const InlineFrame *dwarf_source_inlined(DwarfSource *source, uint64_t vaddr)
{
    bool is_in_run = vaddr >= source->last_run.start && vaddr < source->last_run.end;
    Unit *unit = is_in_run ? source->last_unit : unit_for(source, vaddr);
    return unit ? inlined_find(split_unit_of(&source->split, unit), vaddr) : NULL;
}

const char *dwarf_source_find_inlined(DwarfSource *source, const char *glob)
{
    const GArray *offsets = dwarf_file_unit_offsets(source->file);
    const char *name = NULL;
    for (guint i = 0; !name && i < offsets->len; i++) {
        Unit *unit = unit_at(source->file, g_array_index(offsets, uint64_t, i));
        name = unit ? inlined_search(split_unit_of(&source->split, unit), glob) : NULL;
    }
    return name;
}
