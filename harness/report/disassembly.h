/* Matched routines as annotated assembly. */
#ifndef REPORT_DISASSEMBLY_H
#define REPORT_DISASSEMBLY_H

#include "locate/session.h"

/* `symbols` (Symbol) adds to the file's own. There is colour if `fd` is a terminal. */
GString *disasm_format(const Session *session, ElfFile *file, const GPtrArray *routines,
                       const GArray *symbols, int fd);

#endif
