/* Lines and inlined functions from Go's own table, for a program that has no DWARF. */
#ifndef NAMES_GO_SOURCE_H
#define NAMES_GO_SOURCE_H

#include "names/findings.h"
#include "names/source.h"
#include "object/elf_file.h"

typedef struct GoSource GoSource;

/* NULL if the file is not Go's, or, with a warning, if its table cannot be read. */
GoSource *go_source_new(ElfFile *file, Findings *findings);
void go_source_free(GoSource *source);

/* As in debug_info.h. */
SourceLine go_source_line(GoSource *source, uint64_t vaddr);
const InlineFrame *go_source_inlined(GoSource *source, uint64_t vaddr);
const char *go_source_find_inlined(GoSource *source, const char *glob);

#endif
