#include "names/debug_info.h"

#include "names/dwarf/sections.h"
#include "names/dwarf/source.h"
#include "names/go_source.h"

struct DebugInfo {
    ElfFile *file;
    Findings findings;
    bool is_open;
    DwarfSource *dwarf; /* at most one of the two is not NULL */
    GoSource *go;
};

static void debug_info_free(void *data)
{
    DebugInfo *info = data;
    g_clear_pointer(&info->dwarf, dwarf_source_free);
    g_clear_pointer(&info->go, go_source_free);
    findings_clear(&info->findings);
    g_free(info);
}

DebugInfo *debug_info_of(ElfFile *file)
{
    Symbols *symbols = symbols_of(file);
    if (!symbols->debug_info) {
        symbols->debug_info = g_new(DebugInfo, 1);
        *symbols->debug_info = (DebugInfo){.file = file, .findings = findings_new()};
        symbols->free_debug_info = debug_info_free;
    }
    return symbols->debug_info;
}

static void open_sources(DebugInfo *info)
{
    ElfFile *file = info->file;
    if (info->is_open || file->fetch || file->header.e_type == ET_REL)
        return;
    info->is_open = true;
    Symbols *symbols = symbols_of(file);
    const ElfFile *debug = sections_has_dwarf(file) ? file : symbols_open_debug_file(symbols);
    if (debug)
        info->dwarf = dwarf_source_new(file, debug, &info->findings);
    if (!info->dwarf)
        info->go = go_source_new(file, &info->findings);
    if (!debug && !info->go && symbols->refused_debug_file)
        findings_warn(&info->findings, file->path,
                      "its debug file %s is damaged or of another build, and is not used",
                      symbols->refused_debug_file);
}

SourceLine debug_info_line(DebugInfo *info, uint64_t vaddr)
{
    open_sources(info);
    return info->dwarf ? dwarf_source_line(info->dwarf, vaddr)
           : info->go  ? go_source_line(info->go, vaddr)
                       : (SourceLine){0};
}

const InlineFrame *debug_info_inlined(DebugInfo *info, uint64_t vaddr)
{
    open_sources(info);
    return info->dwarf ? dwarf_source_inlined(info->dwarf, vaddr)
           : info->go  ? go_source_inlined(info->go, vaddr)
                       : NULL;
}

static const char *find_inlined(DebugInfo *info, const char *glob)
{
    return info->dwarf ? dwarf_source_find_inlined(info->dwarf, glob)
           : info->go  ? go_source_find_inlined(info->go, glob)
                       : NULL;
}

/* Whether an inlined function's name has its parameters depends on the compiler, so try both. */
const char *debug_info_find_inlined(DebugInfo *info, const char *glob)
{
    open_sources(info);
    const char *name = find_inlined(info, glob), *list = strrchr(glob, '(');
    bool has_parameters = list && list > glob && list[-1] != '.' && list[-1] != ':';
    g_autofree char *other =
        has_parameters ? g_strndup(glob, (size_t)(list - glob)) : g_strconcat(glob, "(*", NULL);
    return name ? name : find_inlined(info, other);
}

/* A debuglink shows that there was debug information, and that it was moved out. */
const char *debug_info_advice(DebugInfo *info)
{
    open_sources(info);
    GElf_Shdr header;
    if (info->dwarf || info->go)
        return NULL;
    if (elf_file_section(info->file, ".gnu_debuglink", &header))
        return "install its debug package (-dbgsym, -dbg or -debuginfo), or give the directory of "
               "its debug file with --debug-dir";
    return "build it with -g (with Cargo, set debug = true in the profile), and do not strip it";
}

const GArray *debug_info_warnings(const DebugInfo *info)
{
    return info->findings.warnings;
}
