/*
 * Lines and inlined functions from an object's DWARF.
 *
 * This folder reads DWARF without libdw, for two reasons. libdw inflates every section when it
 * opens a file, though half of them describe only variables. And in Debian 12 it reads neither .dwp
 * files nor zstd, and finds no unit that .debug_aranges leaves out.
 *
 * An address leads to its unit (source.c), and within that to a row of the line table (lines.c), or
 * to a function (scopes.c) and then to a call that was inlined there (inlined.c). Each step is read
 * when first needed, and kept.
 */
#ifndef NAMES_DWARF_SOURCE_H
#define NAMES_DWARF_SOURCE_H

#include "names/findings.h"
#include "names/source.h"
#include "object/elf_file.h"

typedef struct DwarfSource DwarfSource;

/* `debug` is the object itself or its debug file. NULL if it has no DWARF. */
DwarfSource *dwarf_source_new(const ElfFile *object, const ElfFile *debug, Findings *findings);
void dwarf_source_free(DwarfSource *source);

/* As in debug_info.h. */
SourceLine dwarf_source_line(DwarfSource *source, uint64_t vaddr);
const InlineFrame *dwarf_source_inlined(DwarfSource *source, uint64_t vaddr);
const char *dwarf_source_find_inlined(DwarfSource *source, const char *glob);

#endif
