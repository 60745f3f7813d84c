/*
 * The host's memchr is the fastest search there is, and needs no set-up. All amd64 patterns hold
 * the rare byte e3, so one pass finds every candidate. Each then faces three tests of rising cost:
 *
 *     53 48 89 e3 48 83 e4 c0 ...
 *           ^^       the byte before the anchor, for all patterns at once
 *     ^^^^^^^^^^^^^^^^^^^^^^^   one masked word around it, for each pattern
 *     and the whole pattern, from each start that its optional bytes allow.
 */
#include "scan.h"

#include "arch.h"
#include "counters.h"
#include "libc.h"

struct probe {
    uint64_t value, mask;
    const struct pattern *pattern;
    uint32_t rank;
};

/* The patterns that share an anchor byte. */
struct pass {
    uint8_t anchor;
    bool may_precede[256];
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

/* Returns the number of matches with this anchor, or an error. */
static int try_pattern(struct scan *scan, const struct probe *probe, size_t position)
{
    const struct anchor *anchor = &probe->pattern->anchor;
    unsigned misaligned = rtldsig_arches[scan->arch].alignment - 1U;
    int found = 0;
    for (size_t back = anchor->min_offset; back <= anchor->max_offset && back <= position; back++) {
        struct match match = {probe->pattern, position - back, .rank = probe->rank};
        if ((scan->code.address + match.start) & misaligned ||
            !rtldsig_pattern_match(&scan->code, &match))
            continue;
        int result = record_match(scan, &match);
        if (result < 0)
            return result;
        found++;
    }
    return found;
}

/* Bytes outside the code read as zero: the whole-pattern test has the last word. */
static uint64_t word_around(const struct code *code, size_t position)
{
    uint64_t word = 0;
    size_t first = position - PROBE_LEAD;
    if (code_holds(code, first, PROBE_SIZE)) {
        memcpy(&word, code->bytes + first, PROBE_SIZE);
        return word;
    }
    for (size_t i = 0; i < PROBE_SIZE; i++)
        if (code_holds(code, first + i, 1))
            ((uint8_t *)&word)[i] = code->bytes[first + i];
    return word;
}

static int try_candidate(struct scan *scan, const struct pass *pass, size_t position)
{
    uint64_t word = word_around(&scan->code, position);
    bool probe_passed = false, matched = false;
    for (size_t i = 0; i < pass->probe_count; i++) {
        if ((word & pass->probes[i].mask) != pass->probes[i].value)
            continue;
        int found = try_pattern(scan, &pass->probes[i], position);
        if (found < 0)
            return found;
        probe_passed = true;
        matched |= found > 0;
    }
    if (!matched)
        scan->counters[probe_passed ? COUNT_REJECT_BODY : COUNT_REJECT_PROBE]++;
    return 0;
}

static int run_pass(struct scan *scan, const struct pass *pass)
{
    const uint8_t *start = scan->code.bytes, *end = start + scan->code.size;
    size_t candidates = 0, tried = 0;
    int result = 0;
    for (const uint8_t *at = start; (at = memchr(at, pass->anchor, (size_t)(end - at))); at++) {
        candidates++;
        if (at > start && !pass->may_precede[at[-1]])
            continue;
        tried++;
        result = try_candidate(scan, pass, (size_t)(at - start));
        if (result < 0)
            break;
    }
    scan->counters[COUNT_CANDIDATES] += candidates;
    scan->counters[COUNT_REJECT_NEIGHBOUR] += candidates - tried;
    return result;
}

/* Moves the probes that share the first one's anchor to the front, as one pass. */
static void gather_pass(struct pass *pass, struct probe *probes, size_t count)
{
    *pass = (struct pass){probes[0].pattern->anchor.values[PROBE_LEAD], .probes = probes};
    for (size_t i = 0; i < count; i++) {
        struct probe probe = probes[i];
        const struct anchor *anchor = &probe.pattern->anchor;
        if (anchor->values[PROBE_LEAD] != pass->anchor)
            continue;
        if (anchor->masks[PROBE_LEAD - 1] == 0xff)
            pass->may_precede[anchor->values[PROBE_LEAD - 1]] = true;
        else
            memset(pass->may_precede, true, sizeof pass->may_precede);
        probes[i] = probes[pass->probe_count];
        probes[pass->probe_count++] = probe;
    }
}

static size_t list_probes(const struct scan *scan, struct probe *probes)
{
    size_t count = 0;
    for (size_t rank = 0; rank < table_count(scan->table); rank++) {
        const struct pattern *pattern = table_at(scan->table, rank);
        if (pattern->arch != scan->arch)
            continue;
        struct probe *probe = &probes[count++];
        memcpy(&probe->value, pattern->anchor.values, PROBE_SIZE);
        memcpy(&probe->mask, pattern->anchor.masks, PROBE_SIZE);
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

int rtldsig_scan_run(struct scan *scan)
{
    if (!table_count(scan->table) || !scan->code.size)
        return 0;
    struct probe *probes =
        rtldsig_host_allocate(scan->host, table_count(scan->table) * sizeof *probes);
    if (!probes)
        return RTLDSIG_ERROR_MEMORY;
    scan->counters[COUNT_BYTES] += scan->code.size;

    int result = 0;
    size_t count = list_probes(scan, probes);
    for (size_t done = 0; result == 0 && done < count;) {
        struct pass pass;
        gather_pass(&pass, probes + done, count - done);
        result = run_pass(scan, &pass);
        done += pass.probe_count;
    }
    rtldsig_host_release(scan->host, probes);
    drop_overlaps(scan);
    return result;
}
