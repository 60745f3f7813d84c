/* Cuts the program's code into blocks, and describes them to the graph. It needs the lock. */
#ifndef ENGINE_NATIVE_RUNTIME_BLOCKS_H
#define ENGINE_NATIVE_RUNTIME_BLOCKS_H

#include "engine/native/runtime/decode.h"
#include "engine/native/runtime/mappings.h"
#include "engine/probe/code.h"

/* A block, as it was read at one moment. */
typedef struct {
    CodeRange range;
    CodePlace place;
    uint64_t address, end;
    unsigned count;
    X86Instruction instructions[BLOCK_MAX_INSTRUCTIONS];
    uint8_t bytes[(BLOCK_MAX_INSTRUCTIONS + 1) * LONGEST_INSTRUCTION];
} Reading;

/* The function that holds an address. */
CodePlace blocks_find_place(uint64_t address);

/* It has at least one instruction, and none that starts at `stop` or later. */
void blocks_read(Reading *reading, uint64_t address, uint64_t stop);

/* NULL if the graph is full. */
Block *blocks_describe(const Reading *reading);

static inline const X86Instruction *reading_last(const Reading *reading)
{
    return &reading->instructions[reading->count - 1];
}

/* "call next" pushes an address for the code to read, and calls nothing. */
static inline bool reading_only_reads_pc(const Reading *reading)
{
    return reading_last(reading)->target == reading->end && reading->end < reading->place.end;
}

#endif
