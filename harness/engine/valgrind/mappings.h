/* Passes Valgrind's mapping events on, to the table of code and so to the module. */
#ifndef ENGINE_VALGRIND_MAPPINGS_H
#define ENGINE_VALGRIND_MAPPINGS_H

#include "engine/valgrind/core.h"

void mappings_track(void);

/* Reports what was mapped before the program's first instruction, which is at `first`. */
void mappings_start(Addr first);

/* Before any system call of the program's. */
void mappings_note_syscall(UInt number, const UWord *arguments);

#endif
