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
    RECORD_MAX_BLOCKS = 1 << 22,
    BLOCKS_PER_EDGE = 2,
    BLOCKS_PER_FUNCTION = 4,
    RECORD_MAX_EDGES = RECORD_MAX_BLOCKS / BLOCKS_PER_EDGE,
    RECORD_MAX_FUNCTIONS = RECORD_MAX_BLOCKS / BLOCKS_PER_FUNCTION
};

typedef enum {
    LIMIT_FUNCTIONS,
    LIMIT_BLOCKS,
    LIMIT_EDGES,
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
    FUNCTION_VDSO,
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
    /* The instructions so far. An engine may spread them over several words, to add faster. */
    COUNT_CLOCK,
    MOST_CLOCK_WORDS = 4,
    COUNT_POSITION = MOST_CLOCK_WORDS, /* the token of the block that ran last, if known */
    BLOCK_SIGNAL,                      /* the call site of all signal handlers */
    COUNT_SCRATCH,                     /* the engine's own words start here */
    FIRST_BLOCK = 16
};

/* The site of an edge that only times a frame which no call led to, such as a thread's first. */
enum {
    NO_SITE = 0
};

/* A call or jump from one block to one function. All threads know it by the same number. */
typedef struct {
    uint32_t site; /* the block that ends with the call */
    uint32_t callee;
} EdgeRecord;

enum {
    NO_EDGE,
    EDGE_OVERFLOW, /* takes the calls that come after the limit */
    FIRST_EDGE
};

/*
 * A call subtracts the clock and EDGE_OPEN from `inclusive`, and its return adds both back. So a
 * negative value tells the reader that a call is open, and that it must add them itself.
 */
#define EDGE_OPEN (UINT64_C(1) << 62)
typedef struct {
    uint64_t calls, inclusive;
    uint64_t stub_cost; /* instructions in PLT stubs on the way, which count as the caller's */
} EdgeCounts;

/* Written by one thread at a time. */
typedef struct {
    /* The offset of `room` counts of blocks (uint64_t), and after them those of the edges. */
    uint64_t counts;
    uint32_t room;
    uint32_t thread;     /* the number of the thread that has it, from 1; 0 while none does */
    uint32_t is_waiting; /* in a system call, and so not the thread that crashed */
    uint32_t guessed_in; /* the function in which the follower last had to guess, or 0 */
    uint64_t guesses;
} TallyRecord;

static inline uint64_t tally_size(uint64_t room)
{
    return room * sizeof(uint64_t) + room / BLOCKS_PER_EDGE * sizeof(EdgeCounts);
}

typedef struct {
    SeriesRecord functions, blocks, edges, tallies;
} Record;

#endif
