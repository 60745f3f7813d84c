/*
 * The counts of one process, in memory that it shares with the command. Whatever ends the process
 * (exit, exec, a crash, SIGKILL), the command still has them. The memory is sparse: only what is
 * used costs anything. The process holds a lock on it for as long as it may write.
 */
#ifndef ENGINE_QEMU_RECORD_H
#define ENGINE_QEMU_RECORD_H

#include <stdbool.h>
#include <stdint.h>

/* The profiler's limits, for each process. */
enum {
    RECORD_MAX_FUNCTIONS = 1 << 20,
    RECORD_MAX_BLOCKS = 1 << 22,
    RECORD_MAX_EDGES = 1 << 20, /* for each set of counters */
    RECORD_MAX_SETS = 4096,     /* threads and handlers running at once */
    RECORD_MAX_TEXT = 1 << 28,
};

_Static_assert(sizeof(void *) == 8, "the profiler needs a 64-bit machine");

/* Two functions that are no code of the program's own. */
enum {
    FUNCTION_STUB,
    FUNCTION_SIGNAL
};

typedef struct {
    uint64_t vaddr;
    uint32_t name, object, build_id; /* offsets into the text; 0 is the empty string */
    uint32_t is_trampoline;
} FunctionRecord;

typedef struct {
    uint64_t vaddr;
    uint32_t function;
    uint32_t instructions;
    uint32_t lengths; /* in the text, a byte for each instruction */
} BlockRecord;

/* The site of an edge that only times a frame which no call led to, such as a thread's first. */
enum {
    NO_SITE = RECORD_MAX_BLOCKS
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

/* Written by one thread at a time. Its clock is the instructions of its blocks, plus `borrowed`. */
typedef struct {
    uint64_t borrowed;
    uint32_t edge_count;
    uint64_t executions[RECORD_MAX_BLOCKS];
    Edge edges[RECORD_MAX_EDGES];
} CounterSet;

typedef struct {
    int32_t pid;
    uint32_t function_count, block_count, set_count, text_size;
    bool overflowed; /* a limit was passed, and the process was ended */
    bool in_exec;
    char stats[2048]; /* the module's counters */
} RecordHeader;

typedef struct {
    RecordHeader header;
    FunctionRecord functions[RECORD_MAX_FUNCTIONS];
    BlockRecord blocks[RECORD_MAX_BLOCKS];
    char text[RECORD_MAX_TEXT];
    CounterSet sets[RECORD_MAX_SETS];
} Record;

#endif
