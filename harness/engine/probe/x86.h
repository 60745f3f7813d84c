/* What the engines that follow x86's stack pointer need to know of an instruction's bytes. */
#ifndef ENGINE_PROBE_X86_H
#define ENGINE_PROBE_X86_H

#include "graph/graph.h"

/*
 * Whether a block sets the stack pointer from memory, or from a register other than the frame
 * pointer. Only such code can change stacks. `bytes` are the block's.
 */
bool x86_loads_sp(const BlockRecord *block, const uint8_t *bytes);

#endif
