/*
 * The host's memchr is fast on any machine, but starts afresh after each hit. On amd64 that costs
 * half as much again as the search itself, so there the bulk is done by a loop of our own.
 */
#include "matcher/search.h"

#include "libc.h"

/*
 * Keeps the hit if its neighbours fit, and returns the new count. It has no branch to mispredict.
 */
static inline size_t keep(struct search *search, size_t count, const uint8_t *hit, uint8_t ahead)
{
    search->hits[count] = hit;
    return count + ((search->before[hit[-1]] & search->ahead[ahead]) != 0);
}

static void search_with_memchr(struct search *search, const struct code *code, size_t end)
{
    const uint8_t *bytes = code->bytes;
    while (search->count < SEARCH_BATCH && search->next < end) {
        const uint8_t *hit = memchr(bytes + search->next, search->anchor, end - search->next);
        search->next = hit ? (size_t)(hit - bytes) + 1 : end;
        if (!hit)
            break;
        bool has_ahead = code_holds(code, search->next, SEARCH_AHEAD);
        search->count = keep(search, search->count, hit, has_ahead ? hit[SEARCH_AHEAD] : 0);
        search->anchors++;
    }
}

#ifdef RTLDSIG_BUILDS_AVX2
typedef char vector __attribute__((vector_size(32), may_alias));

/* GCC joins the results of byte comparisons with a slow blend, unless they are seen as words. */
typedef uint64_t words __attribute__((vector_size(32)));

__attribute__((target("avx2"))) static inline uint64_t hits_in(vector low, vector high)
{
    return (uint32_t)__builtin_ia32_pmovmskb256(low) |
           (uint64_t)(uint32_t)__builtin_ia32_pmovmskb256(high) << 32;
}

/* Returns false, having done nothing, if the stride has hits and the batch is full. */
__attribute__((target("avx2"), always_inline)) static inline bool
search_stride(struct search *search, const uint8_t *at, vector anchor, size_t *count,
              size_t *anchors)
{
    const vector *data = (const vector *)at;
    vector a = data[0] == anchor, b = data[1] == anchor, c = data[2] == anchor,
           d = data[3] == anchor;
    vector any = (vector)((words)a | (words)b | (words)c | (words)d);
    if (__builtin_expect(!__builtin_ia32_pmovmskb256(any), 1))
        return true;
    if (*count >= SEARCH_BATCH)
        return false;
    uint64_t halves[] = {hits_in(a, b), hits_in(c, d)};
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        for (uint64_t hits = halves[half]; hits; hits &= hits - 1, ++*anchors) {
            const uint8_t *hit = at + 64 * half + (unsigned)__builtin_ctzll(hits);
            *count = keep(search, *count, hit, hit[SEARCH_AHEAD]);
        }
    }
    return true;
}

enum {
    STEP = 4 * SEARCH_STRIDE
};

/* search->next must be aligned, and not 0. Leaves less than a step at the end unsearched. */
__attribute__((target("avx2"))) static void search_with_vectors(struct search *search,
                                                                const uint8_t *bytes, size_t end)
{
    const vector anchor = (vector){0} + (char)search->anchor;
    const uint8_t *at = bytes + search->next, *last = bytes + end - SEARCH_AHEAD - STEP;
    size_t count = search->count, anchors = search->anchors;
    while (at <= last && search_stride(search, at, anchor, &count, &anchors) &&
           search_stride(search, at += SEARCH_STRIDE, anchor, &count, &anchors) &&
           search_stride(search, at += SEARCH_STRIDE, anchor, &count, &anchors) &&
           search_stride(search, at += SEARCH_STRIDE, anchor, &count, &anchors))
        at += SEARCH_STRIDE;
    search->count = count;
    search->anchors = anchors;
    search->next = (size_t)(at - bytes);
}

static void search_bulk(struct search *search, const struct code *code, enum vectors *vectors)
{
    size_t aligned = search->next + (-(uintptr_t)(code->bytes + search->next) & 63);
    if (!code_holds(code, aligned, STEP + SEARCH_AHEAD))
        return;
    search_with_memchr(search, code, aligned);
    if (search->next == aligned && rtldsig_vectors_present(vectors))
        search_with_vectors(search, code->bytes, code->size);
}
#else
static void search_bulk(struct search *search, const struct code *code, enum vectors *vectors)
{
    (void)search, (void)code;
    *vectors = VECTORS_ABSENT;
}
#endif

void rtldsig_search_batch(struct search *search, const struct code *code, enum vectors *vectors)
{
    search->count = 0;
    if (search->next == 0 &&
        code->bytes[search->next++] == search->anchor) { /* nothing precedes it */
        search->hits[search->count++] = code->bytes;
        search->anchors++;
    }
    search_bulk(search, code, vectors);
    search_with_memchr(search, code, code->size);
}
