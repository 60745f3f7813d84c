#include "engine/native/runtime/cache.h"

#include "engine/probe/channel.h"

#include <sys/mman.h>

/* Where each part starts. Code and data are apart, since a write near running code stalls it. */
enum {
    MEGABYTE = 1 << 20,
    HOT = TABLE_SLOTS * sizeof(void *),
    COLD = 96 * MEGABYTE,
    DATA = 120 * MEGABYTE,
    POINTS = 160 * MEGABYTE,
    MARGIN = MEGABYTE / 8,
    SMALL_PAGES = 2 * MEGABYTE, /* of each part: a short program would not pay for a huge page */
    SELF_CHECK_HOT_SIZE = 2 * MEGABYTE
};

static Cache caches[CACHE_COUNT];
Cache *current_cache;

static void empty_table(const Cache *cache)
{
    for (size_t i = 0; i < TABLE_SLOTS; i++)
        __atomic_store_n(&cache->table[i], gate_table_miss, __ATOMIC_RELAXED);
}

static void begin(Cache *cache)
{
    uint8_t *start = cache->start;
    if (cache->table)
        OWN_CALL(SYS_madvise, (long)start, CACHE_SIZE, MADV_DONTNEED);
    map_clear(&cache->entries, &channel_memory, 0);
    map_clear(&cache->stack_entries, &channel_memory, 0);
    *cache = (Cache){start,
                     (const uint8_t **)start,
                     {start + HOT},
                     {start + COLD},
                     start + DATA,
                     (Point *)(start + POINTS),
                     .epoch = runtime.graph->epoch,
                     .mode = runtime.mode,
                     .counts = runtime.is_instrumenting};
    empty_table(cache);
    __atomic_store_n(&current_cache, cache, __ATOMIC_SEQ_CST);
}

void cache_start(uint8_t *area)
{
    static const size_t parts[] = {0, COLD, DATA, POINTS, CACHE_SIZE};
    for (size_t i = 0; i < CACHE_COUNT; i++)
        caches[i].start = area + i * CACHE_SIZE;
    OWN_CALL(SYS_madvise, (long)area, (long)CACHE_COUNT * CACHE_SIZE, MADV_DONTDUMP);
    for (size_t i = 0; parts[i] < CACHE_SIZE; i++)
        OWN_CALL(SYS_madvise, (long)(area + parts[i] + SMALL_PAGES),
                 (long)(parts[i + 1] - parts[i] - SMALL_PAGES), MADV_HUGEPAGE);
    begin(&caches[0]);
}

static bool is_in_use(const Cache *cache)
{
    for (const Thread *thread = runtime.newest_thread; thread; thread = thread->older)
        if (__atomic_load_n(&thread->cache, __ATOMIC_SEQ_CST) == cache)
            return true;
    return false;
}

void cache_recall_threads(void)
{
    follow_sp_forget_code(runtime.graph);
    for (Thread *thread = runtime.newest_thread; thread; thread = thread->older)
        __atomic_store_n(&thread->is_stale, true, __ATOMIC_SEQ_CST);
}

void cache_flush(void)
{
    Graph *graph = runtime.graph;
    Cache *old = current_cache;
    if (old)
        empty_table(old);
    __atomic_store_n(&current_cache, NULL, __ATOMIC_SEQ_CST); /* so that no thread enters it now */
    cache_recall_threads();
    for (uint32_t i = 0; i < graph->block_count; i++)
        if (graph_block(graph, i)->landing)
            graph_block(graph, i)->landing = NULL;
}

bool cache_begin_next(void)
{
    for (Cache *cache = caches; !current_cache && cache < caches + CACHE_COUNT; cache++)
        if (!is_in_use(cache))
            begin(cache);
    return current_cache;
}

bool cache_has_room(const Cache *cache)
{
    const uint8_t *limit = cache->start - MARGIN;
    size_t hot_end = channel_has(SETTING_SELF_CHECK) ? HOT + SELF_CHECK_HOT_SIZE : COLD;
    return cache->hot.at < limit + hot_end && cache->cold.at < limit + DATA &&
           cache->data < limit + POINTS &&
           (const uint8_t *)(cache->points + cache->point_count) < limit + CACHE_SIZE;
}

void *cache_add_data(Cache *cache, const void *data, size_t size)
{
    void *copy = __builtin_memcpy(cache->data, data, size);
    cache->data += size;
    return copy;
}

ExitSite *cache_add_site(Cache *cache, ExitSite site)
{
    return cache_add_data(cache, &site, sizeof site);
}

void cache_add_point(Cache *cache, const uint8_t *at, Point point)
{
    point.offset = (uint32_t)(at - cache->start);
    cache->points[cache->point_count] = point;
    __atomic_store_n(&cache->point_count, cache->point_count + 1, __ATOMIC_RELEASE);
}

/* Two can share a place, where an instruction takes no code. The later one is right. */
const Point *cache_find_point(const Cache *cache, uint64_t pc)
{
    uint64_t offset = pc - (uintptr_t)cache->start;
    size_t low = 0, high = __atomic_load_n(&cache->point_count, __ATOMIC_ACQUIRE);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cache->points[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low && cache->points[low - 1].offset == offset ? &cache->points[low - 1] : NULL;
}

static void forget_older_code(Thread *thread, const Cache *cache)
{
    Stack *stack = &thread->tally.stack;
    for (uint32_t i = 0; stack->epoch != cache->epoch && i < stack->depth; i++)
        stack->frames[i].landing = NULL;
    if (thread->epoch != cache->epoch)
        OWN_CALL(SYS_madvise, (long)thread->recent, sizeof thread->recent, MADV_DONTNEED);
    stack->epoch = thread->epoch = cache->epoch;
}

/* If the cache is still the current one after the thread has claimed it, a flush will see the
 * claim. */
Cache *cache_enter(Thread *thread)
{
    if (thread->is_stale)
        __atomic_store_n(&thread->is_stale, false, __ATOMIC_SEQ_CST);
    Cache *cache = __atomic_load_n(&current_cache, __ATOMIC_SEQ_CST);
    while (cache != thread->cache) {
        __atomic_store_n(&thread->cache, cache, __ATOMIC_SEQ_CST);
        cache = __atomic_load_n(&current_cache, __ATOMIC_SEQ_CST);
    }
    if (cache)
        forget_older_code(thread, cache);
    return cache;
}
