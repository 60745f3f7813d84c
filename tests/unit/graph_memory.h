/* A Memory that keeps accounts, and whose record goes away in a fork as the real one does. */
#ifndef TESTS_GRAPH_MEMORY_H
#define TESTS_GRAPH_MEMORY_H

#include "graph/memory.h"

/* The fuzzer has no Check to report to. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *condition);

extern const Memory test_memory;
extern size_t bytes_in_use;
extern int limit_passed; /* a Limit, or -1 */

/* After either, a touch of the last record is a crash. */
Record *record_open(void);
void record_close(void);

void *record_at(uint64_t offset);
const void *record_item(const SeriesRecord *series, uint64_t index, size_t size);
const EdgeCounts *record_edge_counts(const TallyRecord *tally, uint64_t edge);

/* The next of a seeded series, below `bound`. */
unsigned random_below(uint64_t *state, unsigned bound);

#endif
