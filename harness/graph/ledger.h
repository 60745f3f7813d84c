/* The writer's end of a tally's ledger. All its memory is taken at the start, and is sparse. */
#ifndef GRAPH_LEDGER_H
#define GRAPH_LEDGER_H

#include "graph/graph.h"

/* How a function's blocks are told apart by context; see contexts.h. */
typedef struct {
    int64_t
        credit; /* the instructions that it has run, less what surveys of its blocks have cost */
    uint32_t owner; /* the context in which all its blocks since the last survey ran */
} Survey;

/* Zeroed, it is closed. */
typedef struct {
    LedgerLine *lines; /* in the record */
    TallyRecord *record;
    uint32_t *buckets; /* the newest entry of each hash */
    uint32_t room, context_count;
    /* The rest is for contexts.h. */
    uint32_t running; /* the context, with its flags */
    uint64_t *recent_calls;
    uint64_t since;  /* the clock when the running context was last charged */
    Survey *surveys; /* by function */
    Survey *survey;  /* of the running function, if that has one */
    uint64_t *seen;  /* by block: its count at the last survey */
} Ledger;

enum {
    LEDGER_BUCKETS = 1 << 19,
    LEDGER_RECENT_CALLS = 1 << 18,
    LEDGER_RECENT_FACTOR = 40503
};

/* Starts it afresh, unless the graph has no room for ledgers. */
void ledger_open(Ledger *ledger, const Graph *graph, TallyRecord *record);
void ledger_close(Ledger *ledger, const Graph *graph);

ALWAYS_INLINE uint32_t *ledger_bucket(const Ledger *ledger, uint32_t context, uint32_t number,
                                      uint32_t function)
{
    return &ledger->buckets[(context + ((number + function * 0x1003f) * 0x9e3779b1 >> 13)) %
                            LEDGER_BUCKETS];
}

/* Returns 0 if there is none. */
ALWAYS_INLINE uint32_t ledger_find(const Ledger *ledger, uint32_t context, uint32_t number,
                                   uint32_t function)
{
    uint32_t at = *ledger_bucket(ledger, context, number, function);
    for (const LedgerEntry *entry; at; at = entry->next) {
        entry = &ledger->lines[at].entry;
        if (USUALLY(entry->context == context && entry->number == number &&
                    entry->function == function))
            break;
    }
    return at;
}

/* Returns 0 if `most` entries are taken already. */
ALWAYS_INLINE uint32_t ledger_add(Ledger *ledger, LedgerEntry entry, uint32_t most)
{
    uint32_t at = ledger->record->entry_count;
    if (at >= most)
        return 0;
    uint32_t *bucket = ledger_bucket(ledger, entry.context, entry.number, entry.function);
    entry.next = *bucket;
    ledger->lines[at].entry = entry;
    *bucket = at;
    __atomic_store_n(&ledger->record->entry_count, at + 1, __ATOMIC_RELEASE);
    return at;
}

/* Adds to the entry that has the same key, or makes it. False if there was no room. */
ALWAYS_INLINE bool ledger_count(Ledger *ledger, LedgerEntry added, uint32_t most)
{
    uint32_t at = ledger_find(ledger, added.context, added.number, added.function);
    if (!at)
        return ledger_add(ledger, added, most);
    ledger->lines[at].entry.count += added.count;
    ledger->lines[at].entry.cost += added.cost;
    return true;
}

#endif
