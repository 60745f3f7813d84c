/* Copies out of a process's record: what stood there at one moment, or was added between two. */
#ifndef ENGINE_COUNTS_H
#define ENGINE_COUNTS_H

#include "engine/lease.h"

/* The command's copy of a process's graph. A graph only grows, so one copy serves all its counts.
 */
typedef struct {
    GArray *functions; /* FunctionRecord */
    GArray *blocks;    /* BlockRecord */
    GArray *edges;     /* EdgeRecord */
    bool is_damaged;   /* the record has held something that no engine writes */
} GraphCopy;

typedef struct {
    uint32_t block;
    uint64_t count;
} Executions;

typedef struct {
    uint32_t edge;
    EdgeCounts counts; /* with an open call closed */
} Calls;

/* One tally. Every number of a function, block or edge in it is one that the graph's copy has. */
typedef struct {
    GArray *executions; /* Executions, by block; none is 0 */
    GArray *calls;      /* Calls, by edge; none is all zeros */
    GArray *entries;    /* LedgerEntry, all of them; a folded call is a LEDGER_BLOCK of nothing */
    uint32_t thread;
    uint32_t running; /* the function that ran last; FUNCTION_STUB if unknown */
    /* As in its TallyRecord. */
    bool is_waiting, has_lost_context;
    uint32_t guessed_in;
    uint64_t guesses;
} Counts;

GraphCopy graph_copy_new(void);
void graph_copy_clear(GraphCopy *graph);

void counts_update_graph(const Lease *lease, GraphCopy *graph);

/* Copies of a process's TallyRecords. */
GArray *counts_tallies(const Lease *lease);

/* The first FIRST_BLOCK words of a tally's counts, or NULL. */
const uint64_t *counts_head(const Lease *lease, const TallyRecord *tally);

/* Brings the copy up to date, and returns the Counts of the tallies from `first` to `last`. */
GPtrArray *counts_read(const Lease *lease, GraphCopy *graph, uint32_t first, uint32_t last);

/* What `now` has beyond `before`, which is of the same tally, or NULL. */
Counts *counts_since(const Counts *now, const Counts *before);

/* NULL is allowed. */
void counts_free(void *counts);

/* Of all its tallies so far. It is quick, and the process may be running. */
uint64_t counts_peek_instructions(const Lease *lease);

#endif
