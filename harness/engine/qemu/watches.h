/* Registers cannot be read, so what little we need of the program's data comes from its accesses.
 */
#ifndef ENGINE_QEMU_WATCHES_H
#define ENGINE_QEMU_WATCHES_H

#include "engine/qemu/guest.h"
#include "engine/qemu/qemu_api.h"

/* For a block that starts at instruction `first` of one that QEMU is translating. */
void watches_add(QemuBlock *translated, size_t first, const Described *described);

#endif
