/*
 * A search for one byte is the fastest there is, and needs no set-up. All amd64 patterns hold the
 * rare byte e3, so one pass finds every candidate. Each then faces tests of rising cost:
 *
 *     .. 53 48 89 e3 48 83 e4 c0 ...
 *              ^^          ^^          two neighbours, for all patterns at once
 *     ^^^^^^^^^^^^^^^^^^^^^^^          one masked word around it, for each pattern
 *
 * then, from each start that its optional bytes allow, a far word and last the whole pattern.
 */
#include "matcher/scan.h"

#include "arch.h"
#include "counters.h"
#include "libc.h"

struct probe {
    uint64_t value, mask;
    const struct pattern *pattern;
    uint32_t rank;
    uint32_t alike; /* how many probes from this one on test the same word; set in the first only */
};

/* The patterns that share an anchor byte. */
struct pass {
    struct search search;
    struct probe *probes;
    size_t probe_count;
};

static bool goes_before(const struct match *a, const struct match *b)
{
    if (a->start != b->start)
        return a->start < b->start;
    return a->length != b->length ? a->length > b->length : a->rank > b->rank;
}

static int record_match(struct scan *scan, const struct match *match)
{
    size_t count = scan->match_count, place = count;
    while (place > 0 && goes_before(match, &scan->matches[place - 1]))
        place--;
    /* Two anchor bytes close together can lead to the same match. */
    if (place > 0 && !goes_before(&scan->matches[place - 1], match))
        return 0;
    if (count == RTLDSIG_MAX_MATCHES)
        return RTLDSIG_ERROR_LIMIT;
    struct match *matches = rtldsig_host_grow(scan->host, scan->matches, sizeof *matches, count,
                                              count + 1, &scan->match_capacity);
    if (!matches)
        return RTLDSIG_ERROR_MEMORY;
    memmove(matches + place + 1, matches + place, (count - place) * sizeof *matches);
    matches[place] = *match;
    scan->matches = matches;
    scan->match_count++;
    return 0;
}

static int record_if_aligned(struct scan *scan, const struct match *match)
{
    unsigned misaligned = rtldsig_arches[scan->arch].alignment - 1U;
    return (scan->code.address + match->start) & misaligned ? 0 : record_match(scan, match);
}

/*
 * Records a body that has matched: once alone, and once more with the pattern's prefix if that
 * stands before it. drop_overlaps later keeps the longer.
 */
static int record_body(struct scan *scan, struct match match)
{
    const struct pattern *pattern = match.pattern;
    const struct piece *prefix = has_prefix(pattern) ? pattern->pieces : NULL;
    int result = 0;
    if (!prefix || !piece_matches(pattern, prefix, &scan->code, match.start))
        result = record_if_aligned(scan, &match);
    if (result < 0 || !prefix ||
        !piece_matches(pattern, prefix, &scan->code, match.start - prefix->length))
        return result;
    match.start -= prefix->length;
    match.length += prefix->length;
    match.absent ^= 1;
    return record_if_aligned(scan, &match);
}

/*
 * Returns 1 if the body matches at `start`, 0 if not, or an error. It is not inlined, so that the
 * loops that call it keep their variables in registers.
 */
__attribute__((noinline)) static int try_start(struct scan *scan, const struct probe *probe,
                                               size_t start)
{
    const struct code code = scan->code;
    struct match match = {probe->pattern, start, .rank = probe->rank};
    if (!body_matches(&code, &match))
        return 0;
    int result = record_body(scan, match);
    return result < 0 ? result : 1;
}

/* Tries a run of probes whose word has matched. Returns the number of bodies found, or an error. */
static int try_patterns(struct scan *scan, const struct probe *first, size_t position)
{
    const uint8_t *bytes = scan->code.bytes;
    const size_t far_end = scan->code.size < PROBE_SIZE ? 0 : scan->code.size - PROBE_SIZE + 1;
    int found = 0;
    for (const struct probe *probe = first, *end = first + first->alike; probe < end; probe++) {
        const struct anchor *anchor = &probe->pattern->anchor;
        size_t start = position - anchor->min_offset;
        for (uint64_t extra = anchor->extra_offsets; extra; extra >>= 1, start--) {
            size_t far = start + anchor->far_offset;
            if (far >= far_end ||
                word_difference(bytes + far, anchor->far_values, anchor->far_masks) ||
                !(extra & 1) || start > position)
                continue;
            int result = try_start(scan, probe, start);
            if (result < 0)
                return result;
            found += result;
        }
    }
    return found;
}

/* Bytes outside the code read as zero. That is safe, as the whole pattern is tested later. */
static uint64_t word_around(const struct code *code, size_t position)
{
    size_t first = position - PROBE_LEAD;
    if (code_holds(code, first, PROBE_SIZE))
        return word_at(code->bytes + first);
    uint64_t word = 0;
    for (size_t i = 0; i < PROBE_SIZE; i++)
        if (code_holds(code, first + i, 1))
            ((uint8_t *)&word)[i] = code->bytes[first + i];
    return word;
}

static int try_candidate(struct scan *scan, const struct pass *pass, size_t position)
{
    uint64_t word = word_around(&scan->code, position);
    bool probe_passed = false, matched = false;
    for (const struct probe *probe = pass->probes, *end = probe + pass->probe_count; probe < end;
         probe += probe->alike) {
        if ((word & probe->mask) != probe->value)
            continue;
        int found = try_patterns(scan, probe, position);
        if (found < 0)
            return found;
        probe_passed = true;
        matched |= found > 0;
    }
    if (!matched)
        scan->counters[probe_passed ? COUNT_REJECT_BODY : COUNT_REJECT_PROBE]++;
    return 0;
}

static int run_pass(struct scan *scan, struct pass *pass)
{
    struct search *search = &pass->search;
    size_t tried = 0;
    int result = 0;
    while (result == 0 && search->next < scan->code.size) {
        rtldsig_search_batch(search, &scan->code, scan->vectors);
        for (size_t i = 0; result == 0 && i < search->count; i++)
            result = try_candidate(scan, pass, (size_t)(search->hits[i] - scan->code.bytes));
        tried += search->count;
    }
    scan->counters[COUNT_CANDIDATES] += search->anchors;
    scan->counters[COUNT_REJECT_NEIGHBOUR] += search->anchors - tried;
    return result;
}

static void allow_neighbours(struct search *search, const struct anchor *anchor)
{
    enum {
        BEFORE = PROBE_LEAD - 1,
        AHEAD = PROBE_LEAD + SEARCH_AHEAD
    };
    uint8_t bit = (uint8_t)(1U << anchor->values[BEFORE] % 8);
    if (anchor->masks[BEFORE] == 0xff)
        search->before[anchor->values[BEFORE]] |= bit;
    else
        memset(search->before, 0xff, sizeof search->before);
    if (anchor->masks[AHEAD] == 0xff)
        search->ahead[anchor->values[AHEAD]] |= bit;
    else
        for (size_t i = 0; i < sizeof search->ahead; i++)
            search->ahead[i] |= bit;
}

/* Moves the probes that share the first one's anchor to the front, as one pass. */
static void gather_pass(struct pass *pass, struct probe *probes, size_t count)
{
    struct search *search = &pass->search;
    search->anchor = probes[0].pattern->anchor.values[PROBE_LEAD];
    search->next = search->anchors = 0;
    memset(search->before, 0, sizeof search->before);
    memset(search->ahead, 0, sizeof search->ahead);
    pass->probes = probes;
    pass->probe_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (probes[i].pattern->anchor.values[PROBE_LEAD] != search->anchor)
            continue;
        if (i != pass->probe_count) {
            struct probe probe = probes[i];
            probes[i] = probes[pass->probe_count];
            probes[pass->probe_count] = probe;
        }
        pass->probe_count++;
    }
    for (size_t first = 0, end = 0; first < pass->probe_count; first = end) {
        while (end < pass->probe_count && probes[end].value == probes[first].value &&
               probes[end].mask == probes[first].mask)
            end++;
        probes[first].alike = (uint32_t)(end - first);
        allow_neighbours(search, &probes[first].pattern->anchor);
    }
}

static size_t list_probes(const struct scan *scan, size_t first, size_t end, struct probe *probes)
{
    size_t count = 0;
    for (size_t rank = first; rank < end; rank++) {
        const struct pattern *pattern = table_at(scan->table, rank);
        if (!scan_tries(scan, pattern))
            continue;
        struct probe *probe = &probes[count++];
        probe->value = word_at(pattern->anchor.values);
        probe->mask = word_at(pattern->anchor.masks);
        probe->pattern = pattern;
        probe->rank = (uint32_t)rank;
    }
    return count;
}

/* A pattern with an optional endbr also matches four bytes late; this drops such matches. */
static void drop_overlaps(struct scan *scan)
{
    size_t kept = 0, end = 0;
    for (size_t i = 0; i < scan->match_count; i++) {
        if (scan->matches[i].start < end)
            continue;
        end = scan->matches[i].start + scan->matches[i].length;
        scan->matches[kept++] = scan->matches[i];
    }
    scan->counters[COUNT_REJECT_OVERLAP] += scan->match_count - kept;
    scan->match_count = kept;
}

static int try_stubs(struct scan *scan, const struct probe *stubs, size_t count, size_t start)
{
    int result = 0;
    for (const struct probe *stub = stubs; result >= 0 && stub < stubs + count; stub++) {
        size_t position = start + stub->pattern->anchor.min_offset;
        if ((word_around(&scan->code, position) & stub->mask) == stub->value)
            result = try_start(scan, stub, start);
    }
    return result < 0 ? result : 0;
}

/*
 * One of glibc's dispatch stubs lacks the rare byte, and would cost a second pass over the code.
 * But the stubs stand just before a resolver, so the built-in ones are tried at each aligned place
 * there.
 */
static int find_builtin_stubs(struct scan *scan, const struct probe *stubs, size_t stub_count)
{
    enum {
        REACH = 128
    };
    size_t alignment = rtldsig_arches[scan->arch].routine_alignment;
    int result = 0;
    /* Backwards, since what is found is inserted before the match at hand. */
    for (size_t i = stub_count ? scan->match_count : 0; i-- > 0;) {
        if (scan->matches[i].pattern->info.kind != RTLDSIG_KIND_RESOLVE)
            continue;
        size_t gap = i ? scan->matches[i - 1].start + scan->matches[i - 1].length : 0;
        size_t end = scan->matches[i].start;
        for (size_t back = alignment; result == 0 && back <= REACH && gap + back <= end;
             back += alignment)
            result = try_stubs(scan, stubs, stub_count, end - back);
    }
    return result;
}

int rtldsig_scan_run(struct scan *scan)
{
    const struct table *table = scan->table;
    size_t first = rtldsig_builtin_starts[scan->arch];
    size_t end = table->builtin_count ? rtldsig_builtin_starts[scan->arch + 1] : first;
    size_t first_stub = table->builtin_count ? rtldsig_builtin_starts[ARCH_COUNT] : 0;
    size_t most = end - first + table_count(table) - first_stub;
    if (!most || !scan->code.size)
        return 0;
    struct probe *probes = rtldsig_host_allocate(scan->host, most * sizeof *probes);
    if (!probes)
        return RTLDSIG_ERROR_MEMORY;
    scan->counters[COUNT_BYTES] += scan->code.size;

    int result = 0;
    size_t count = list_probes(scan, first, end, probes);
    count += list_probes(scan, table->builtin_count, table_count(table), probes + count);
    for (size_t done = 0; result == 0 && done < count;) {
        struct pass pass;
        gather_pass(&pass, probes + done, count - done);
        result = run_pass(scan, &pass);
        done += pass.probe_count;
    }
    drop_overlaps(scan);
    count = list_probes(scan, first_stub, table->builtin_count, probes);
    if (result == 0)
        result = find_builtin_stubs(scan, probes, count);
    drop_overlaps(scan);
    rtldsig_host_release(scan->host, probes);
    return result;
}
