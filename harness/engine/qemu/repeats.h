/*
 * Counts x86's `rep` as Valgrind and QEMU 7.2 do: once on arrival, and once more after each round
 * that its condition does not end. QEMU 7.2 starts a block for each of those. From QEMU 10 on the
 * rounds are a loop inside one block, so we count them by their loads and stores.
 */
#ifndef ENGINE_QEMU_REPEATS_H
#define ENGINE_QEMU_REPEATS_H

#include "engine/qemu/qemu_api.h"
#include "graph/graph.h"

/*
 * For the last instruction of a block that QEMU is translating. If it is a `rep` whose rounds must
 * be counted here, returns the block that holds it alone; otherwise NULL.
 */
const Block *repeats_watch(QemuInstruction *last);

#endif
