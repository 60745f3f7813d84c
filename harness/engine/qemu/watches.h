/*
 * QEMU 7.2 shows a plugin no registers. So we watch the program's loads and stores to learn which
 * buffer a setjmp or longjmp uses, and which client request is being made.
 */
#ifndef ENGINE_QEMU_WATCHES_H
#define ENGINE_QEMU_WATCHES_H

#include "engine/qemu/guest.h"
#include "engine/qemu/qemu_api.h"

/* For a block that starts at instruction `first` of one that QEMU is translating. */
void watches_add(QemuBlock *translated, size_t first, const Described *described);

#endif
