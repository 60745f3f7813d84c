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

typedef enum {
    TRAIT_TOGGLES = 1 << 0, /* entering and leaving it turn collection on or off */
    TRAIT_ZERO_BEFORE = 1 << 1,
    TRAIT_DUMP_BEFORE = 1 << 2,
    TRAIT_DUMP_AFTER = 1 << 3,
    TRAITS_WATCHED = TRAIT_TOGGLES | TRAIT_ZERO_BEFORE | TRAIT_DUMP_BEFORE | TRAIT_DUMP_AFTER,
    TRAIT_COLD_PART = 1 << 4, /* as f.cold: it runs in the frame of the function that jumps to it */
    TRAIT_LOADS_SP = 1 << 5,  /* one of its blocks does, so it may change stacks */
    TRAIT_MAY_INLINE = 1 << 6 /* it has debug information, and stacks are recorded */
} Trait;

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
    COUNT_ATTENTION = BLOCK_SIGNAL,    /* that site never runs, so its count holds an Attention */
    COUNT_SCRATCH,                     /* the engine's own words start here */
    FIRST_BLOCK = 16
};

/* An engine tests this word before a call or return, and takes no short cut unless it is 0. */
typedef struct __attribute__((may_alias)) {
    uint8_t is_held;   /* the command is reading the counts, so no call may begin or end */
    uint8_t has_order; /* the command has put an order in the process's header */
    uint8_t unused[2];
    uint32_t has_contexts;
} Attention;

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

/*
 * A tally's ledger has the counts that are too sparse for an array: those of stacks and of system
 * calls. The first three fields are an entry's key, and `function` tells its kind.
 */
typedef struct {
    uint32_t context; /* the number of an earlier entry */
    uint32_t number;
    uint32_t function;
    uint32_t next; /* the writer's */
    uint64_t count, cost;
} LedgerEntry;

/* In the record, each entry has a cache line. The rest of it is the writer's. */
typedef struct {
    LedgerEntry entry;
    uint64_t hints[4];
} LedgerLine;

enum {
    /*
     * With a real function, an entry is a context: that function, as called from the block `number`
     * in `context`. It has the calls, and the instructions that the function ran itself.
     */
    LEDGER_BLOCK = RECORD_MAX_FUNCTIONS, /* how often the block `number` ran in `context` */
    LEDGER_SYSCALL_BLOCK, /* the count and time of the system calls that the block `number` made */
    LEDGER_SYSCALL_EDGE,  /* those of the system calls beneath the edge `number` */
    ROOT_CONTEXT = 0,     /* the first entry, from which every stack starts */
    LEDGER_MAX_ENTRIES = 1 << 20,
    /* Past the first number, only a context with its share of the run so far gets new callees. */
    LEDGER_FREE_CONTEXTS = 100000,
    LEDGER_MAX_CONTEXTS = 400000,
    LEDGER_SHARE_BITS = 17
};

/* A recursive call makes no context. Its `cost` is this, plus the context that it goes back to. */
#define CONTEXT_FOLDED (UINT64_C(1) << 63)

/* Written by one thread at a time. */
typedef struct {
    /* The offset of `room` counts of blocks (uint64_t), and after them those of the edges. */
    uint64_t counts;
    uint32_t room;
    uint32_t thread;     /* the number of the thread that has it, from 1; 0 while none does */
    uint32_t is_waiting; /* in a system call, and so not the thread that crashed */
    uint32_t guessed_in; /* the function in which the follower last had to guess, or 0 */
    uint64_t guesses;
    uint64_t ledger; /* the offset of its lines, or 0 */
    uint32_t entry_count;
    uint32_t context;      /* the one that is running, and has all of the clock that no entry has */
    uint32_t lost_context; /* 1 once a call has been charged to its caller, for lack of room */
    int32_t regions;       /* the stretches of collection that have begun, less those that ended */
    int32_t thread_id;     /* Linux's, once the thread has made a system call; or 0 */
    uint32_t unused;
} TallyRecord;

static inline uint64_t tally_size(uint64_t room)
{
    return room * sizeof(uint64_t) + room / BLOCKS_PER_EDGE * sizeof(EdgeCounts);
}

typedef struct {
    SeriesRecord functions, blocks, edges, tallies;
} Record;

#endif
