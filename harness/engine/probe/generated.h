/* Divides the code that comes from no file into functions. */
#ifndef ENGINE_PROBE_GENERATED_H
#define ENGINE_PROBE_GENERATED_H

#include "engine/probe/code.h"
#include "engine/probe/regions.h"

/* `gap` is the range around `address` that holds no file's code. */
CodePlace generated_find(Graph *graph, uint64_t address, Region gap);

/*
 * Call it when the `size` bytes at `address`, which can be read at `bytes`, are being translated.
 * They may be new code in the place of old, so ask generated_find again afterwards.
 */
void generated_note_block(Graph *graph, uint64_t address, const uint8_t *bytes, uint64_t size);

/*
 * The ranges that have passed from one function to another. A block there may have the same bytes
 * as before, so an engine that would keep such a block translates it anew, and empties this.
 */
Regions *generated_replaced(void);

/* Returns whether the range held any function but FUNCTION_ANONYMOUS. */
bool generated_forget(uint64_t start, uint64_t end);

#endif
