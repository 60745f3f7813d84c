/*
 * What is where in a profiled process. The command divides each file into functions, once, and
 * this keeps track of where the files are mapped. Calls must not overlap.
 */
#ifndef ENGINE_PROBE_CODE_H
#define ENGINE_PROBE_CODE_H

#include "engine/probe/protocol.h"
#include "graph/graph.h"

typedef struct {
    uint64_t address, length, file_offset;
    const char *path; /* "" if it is not known */
    int descriptor;   /* by which the process has the file open just now, or -1 */
    bool is_first;    /* it holds the first instruction to run */
    uint64_t inode;   /* or 0 */
} CodeMapping;

/* The function that holds an address. */
typedef struct {
    Site site;
    uint64_t start, end; /* in the process */
    uint64_t bias;
    unsigned flags; /* of RangeFlag */
} CodePlace;

/*
 * Starts the module, and returns the process's graph. The channel must be open. `memory` is where
 * the program's address 0 is in this process.
 */
Graph *code_start(uintptr_t memory, bool threads_run_in_parallel);

/* Each returns whether it replaced or removed any code. */
bool code_mapped(const CodeMapping *mapping);
bool code_unmapped(uint64_t address, uint64_t length);

bool code_is_mapped(uint64_t address);

/* Where an address of the program's is in this process. */
const uint8_t *code_bytes_at(uint64_t address);

/* For code that the linker wrote into a known object, as PowerPC's older PLT. False if none. */
bool code_adopt(uint64_t address);

/* For code that comes from no file, the answer is a guess until perf's map file lists it. */
CodePlace code_find(uint64_t address);

/* Call it before a block first runs: the program's entry point divides a profile. */
void code_note_translation(CodePlace place);
bool code_has_entered(void);

/*
 * Begins the model of a block, with as many of the instructions as lie in its function and fit.
 * The engine adds how it ends.
 */
Block code_block_model(CodePlace place, uint64_t address, const uint8_t *lengths, size_t count);

#endif
