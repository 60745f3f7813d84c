/* Makes a record in a store, damages it as arbitrary bytes say, and reads it as the command does.
 */
#ifndef TESTS_STORE_NOISE_H
#define TESTS_STORE_NOISE_H

#include "engine/counts.h"

/* The record is of a recursion this deep, through blocks of this many instructions. */
enum {
    NOISE_CALLS = 40,
    NOISE_INSTRUCTIONS = 3
};

typedef struct {
    uint64_t instructions, in_contexts, calls, largest_inclusive;
    bool is_damaged;
} StoreReading;

/* Aborts if the counts refer to anything that the graph's copy lacks. */
StoreReading read_damaged_record(const uint8_t *bytes, size_t size);

#endif
