/* The DWARF sections of one file. A compressed one is inflated when it is first asked for. */
#ifndef NAMES_DWARF_SECTIONS_H
#define NAMES_DWARF_SECTIONS_H

#include "names/findings.h"
#include "object/byte_stream.h"
#include "object/elf_file.h"

typedef enum {
    DEBUG_INFO,
    DEBUG_ABBREV,
    DEBUG_ARANGES,
    DEBUG_LINE,
    DEBUG_LINE_STR,
    DEBUG_STR,
    DEBUG_STR_OFFSETS,
    DEBUG_ADDR,
    DEBUG_RANGES,
    DEBUG_RNGLISTS,
    DEBUG_CU_INDEX,
    DEBUG_SECTION_COUNT
} DebugSection;

typedef struct {
    const ElfFile *elf;
    Findings *findings;
    Elf_Scn *unread[DEBUG_SECTION_COUNT];
    ByteStream bytes[DEBUG_SECTION_COUNT];
    GBytes *inflated[DEBUG_SECTION_COUNT];
} Sections;

/* In a .dwo or .dwp file, which `is_split`, the names of the sections end in ".dwo". */
Sections sections_of(const ElfFile *elf, bool is_split, Findings *findings);
void sections_clear(Sections *sections);

/* Empty if the section is absent, or cannot be read; that gets a warning. */
ByteStream sections_get(Sections *sections, DebugSection which);

/* Whether the file has a .debug_info, in any form. */
bool sections_has_dwarf(const ElfFile *elf);

/* The bytes of a section as they stand in the file. */
ByteStream sections_raw(const ElfFile *elf, const GElf_Shdr *header);

#endif
