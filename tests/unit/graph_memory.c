#include "graph_memory.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    PAGED_FROM = 1 << 16,
    RECORD_SIZE = 1 << 28
};

size_t bytes_in_use;
int limit_passed = -1;
static char *record;
static size_t record_used;

void fail_at(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    abort();
}

static void *map_pages(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(pages != MAP_FAILED);
    return pages;
}

static void *allocate(size_t size)
{
    __atomic_add_fetch(&bytes_in_use, size, __ATOMIC_RELAXED);
    return size < PAGED_FROM ? calloc(1, size) : map_pages(size);
}

static void release(void *memory, size_t size)
{
    REQUIRE(memory && size <= bytes_in_use);
    __atomic_sub_fetch(&bytes_in_use, size, __ATOMIC_RELAXED);
    if (size < PAGED_FROM)
        free(memory);
    else
        munmap(memory, size);
}

static void *share(size_t size, uint64_t *offset)
{
    *offset = record_used;
    record_used += (size + 63) / 64 * 64;
    REQUIRE(record_used <= RECORD_SIZE);
    return record + *offset;
}

static void stop(Limit limit)
{
    limit_passed = limit;
}

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static void lock(void)
{
    pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

const Memory test_memory = {allocate, release, share, stop, lock, unlock};

Record *record_open(void)
{
    char *fresh = map_pages(RECORD_SIZE); /* first, so that it gets another address */
    record_close();
    record = fresh;
    uint64_t offset;
    return share(sizeof(Record), &offset);
}

void record_close(void)
{
    if (record)
        munmap(record, RECORD_SIZE);
    record = NULL;
    record_used = 0;
}

void *record_at(uint64_t offset)
{
    REQUIRE(offset < record_used);
    return record + offset;
}

const void *record_item(const SeriesRecord *series, uint64_t index, size_t size)
{
    REQUIRE(index < series->count);
    unsigned chunk = 0;
    for (uint64_t length = SERIES_FIRST_CHUNK; index >= length; length *= 2, chunk++)
        index -= length;
    return record_at(series->chunks[chunk] + index * size);
}

const EdgeCounts *record_edge_counts(const TallyRecord *tally, uint64_t edge)
{
    return record_at(tally->counts + tally->room * sizeof(uint64_t) + edge * sizeof(EdgeCounts));
}

unsigned random_below(uint64_t *state, unsigned bound)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (unsigned)(*state >> 33) % bound;
}
