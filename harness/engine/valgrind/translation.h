/* How VEX translates for us: as cheaply, and to as fast code, as exact counts allow. */
#ifndef ENGINE_VALGRIND_TRANSLATION_H
#define ENGINE_VALGRIND_TRANSLATION_H

#include "engine/valgrind/core.h"

void translation_configure(void);

/* Before any system call of the program's. */
void translation_note_syscall(UInt number, const UWord *arguments);

void translation_note_sigreturn(Int signal);

#endif
