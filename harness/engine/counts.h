/* Copies out of a process's record: what stood there at one moment, or was added between two. */
#ifndef ENGINE_COUNTS_H
#define ENGINE_COUNTS_H

#include "engine/store.h"

/* A record's functions and blocks. They only grow, so one copy serves all its counts. */
typedef struct {
    GArray *functions; /* FunctionRecord */
    GArray *blocks;    /* BlockRecord */
} Outline;

typedef struct {
    uint32_t block;
    uint64_t count;
} Executions;

/* One tally. Every number of a block or function in it is one that the outline has. */
typedef struct {
    GArray *executions; /* Executions, by block; none is 0 */
    GArray *edges;      /* Edge, in the record's order, with the open calls closed */
    uint32_t thread;
    uint32_t running; /* the function that ran last; FUNCTION_STUB if unknown */
    bool is_waiting;  /* as in its TallyRecord */
} Counts;

Outline outline_new(void);
void outline_clear(Outline *outline);

/* Brings the outline up to date, and returns the Counts of the tallies from `first` to `last`. */
GPtrArray *counts_read(const Store *store, const Record *record, Outline *outline, uint32_t first,
                       uint32_t last);

/* What `now` has beyond `before`, which is of the same tally, or NULL. */
Counts *counts_since(const Counts *now, const Counts *before);

/* NULL is allowed. */
void counts_free(void *counts);

/* Of all its tallies so far. It is quick, and the process may be running. */
uint64_t counts_peek_instructions(const Store *store, const Record *record);

#endif
