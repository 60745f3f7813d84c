/*
 * The counts of one process, as they lie in memory that it shares with the command. Whatever ends
 * the process (exit, exec, a crash, SIGKILL), the command still has them. Parts refer to each other
 * by offset, and the layout is the same for 32-bit and 64-bit code.
 */
#ifndef GRAPH_RECORD_H
#define GRAPH_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For each process. Past a limit the counting stops, and the program runs on. */
enum {
    RECORD_MAX_FUNCTIONS = 1 << 20,
    RECORD_MAX_BLOCKS = 1 << 22
};

typedef enum {
    LIMIT_FUNCTIONS,
    LIMIT_BLOCKS,
    LIMIT_SHARED_MEMORY
} Limit;

/* A list that only grows. Each chunk is twice the one before, so no item ever moves. */
enum {
    SERIES_FIRST_CHUNK = 16,
    SERIES_CHUNKS = 27
};
typedef struct {
    uint64_t count;
    uint64_t chunks[SERIES_CHUNKS];
} SeriesRecord;

/* The functions that belong to no object. */
enum {
    FUNCTION_STUB, /* every block that only passes a call on */
    FUNCTION_SIGNAL,
    FUNCTION_ANONYMOUS,
    FIRST_FUNCTION
};

/* The engine chooses these two numbers, by which the command finds a name. */
typedef struct {
    uint32_t object, range;
} FunctionRecord;

enum {
    BLOCK_MAX_INSTRUCTIONS = 19
};
typedef struct {
    uint64_t vaddr;
    uint32_t function;
    uint8_t instructions;
    uint8_t lengths[BLOCK_MAX_INSTRUCTIONS];
} BlockRecord;

/* A tally has a count for each block. The first numbers are no block's, and hold other things. */
enum {
    COUNT_CLOCK,    /* the instructions so far */
    COUNT_POSITION, /* the token of the block that ran last, as far as the engine says */
    BLOCK_SIGNAL,   /* the call site of all signal handlers */
    FIRST_BLOCK
};

/* The site of an edge that only times a frame which no call led to, such as a thread's first. */
enum {
    NO_SITE = 0
};

typedef struct {
    uint32_t site; /* the block that ends with the call */
    uint32_t callee;
    uint64_t calls;
    /* Less the clock at the start of a call that is still open; the reader adds the last clock. */
    uint64_t inclusive;
    uint64_t stub_cost; /* instructions in PLT stubs on the way, which count as the caller's */
    uint64_t open;
} Edge;

/* Written by one thread at a time. */
typedef struct {
    uint64_t counts;     /* the offset of an array of uint64_t, by block */
    uint32_t count_room; /* its length */
    uint32_t thread;     /* the number of the thread that has it, from 1; 0 while none does */
    uint64_t is_waiting; /* in a system call, and so not the thread that crashed */
    SeriesRecord edges;
} TallyRecord;

typedef struct {
    SeriesRecord functions, blocks, tallies;
} Record;

#endif
