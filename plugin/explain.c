#include "explain.h"

#include "libc.h"

/* How well a pattern fits at one place. */
struct fit {
    const struct pattern *pattern;
    size_t start;
    unsigned equal, different; /* counts of compared bytes */
    size_t first_difference;
    uint8_t expected;
};

/* Gives up on a place once it is this many bytes more wrong than right. */
enum {
    PATIENCE = 12
};

static void compare_piece(const struct code *code, const struct piece *piece, size_t offset,
                          struct fit *fit)
{
    for (size_t i = 0; i < piece->length && fit->different <= fit->equal + PATIENCE; i++) {
        uint8_t value = fit->pattern->values[piece->data + i];
        uint8_t mask = fit->pattern->masks[piece->data + i];
        if (code_holds(code, offset + i, 1) && (code->bytes[offset + i] & mask) == value) {
            fit->equal += mask != 0;
        } else if (fit->different++ == 0) {
            fit->first_difference = offset + i;
            fit->expected = value;
        }
    }
}

/* One change spoils a long pattern less than a short one, so go by the balance, not the count. */
static int merit(const struct fit *fit)
{
    return 2 * (int)fit->equal - (int)fit->different;
}

static void consider(const struct code *code, const struct pattern *pattern, size_t start,
                     struct fit *best)
{
    struct fit fit = {.pattern = pattern, .start = start};
    size_t offset = start;
    for (size_t i = 0; i < pattern->piece_count && fit.different <= fit.equal + PATIENCE; i++) {
        const struct piece *piece = &pattern->pieces[i];
        if (piece->kind == PIECE_REQUIRED)
            compare_piece(code, piece, offset, &fit);
        else if (piece->kind == PIECE_OPTIONAL && !piece_matches(pattern, piece, code, offset))
            continue;
        offset += piece->length;
    }
    if (fit.different && merit(&fit) > merit(best))
        *best = fit;
}

/* The anchor may be the very byte that changed, so this tries every place. */
static void log_nearest(const struct scan *scan, const struct rtldsig_mapping *mapping)
{
    const struct code *code = &scan->code;
    struct fit best = {0};
    for (size_t i = 0; i < table_count(scan->table); i++) {
        const struct pattern *pattern = table_at(scan->table, i);
        if (pattern->arch != scan->arch || pattern->info.kind != RTLDSIG_KIND_RESOLVE)
            continue;
        for (size_t start = 0; start < code->size; start++)
            consider(code, pattern, start, &best);
    }
    if (!best.pattern) {
        rtldsig_host_log(scan->host, RTLDSIG_LOG_DETAIL, "%s: no pattern comes near",
                         mapping->path);
        return;
    }
    rtldsig_host_log(scan->host, RTLDSIG_LOG_DETAIL,
                     "%s: nearest pattern is %s at 0x%llx with %u bytes equal; first differs at "
                     "offset %u, where it expects 0x%llx",
                     mapping->path, best.pattern->info.name,
                     (unsigned long long)(code->address + best.start - mapping->bias), best.equal,
                     (unsigned)(best.first_difference - best.start),
                     (unsigned long long)best.expected);
}

void rtldsig_explain_scan(const struct scan *scan, const struct rtldsig_mapping *mapping,
                          bool lacks_resolver)
{
    if (!rtldsig_host_logs(scan->host, RTLDSIG_LOG_DETAIL))
        return;
    for (size_t i = 0; i < table_count(scan->table); i++) {
        const struct pattern *pattern = table_at(scan->table, i);
        if (pattern->arch != scan->arch || !host_sees_kind(scan->host, pattern->info.kind))
            continue;
        bool matched = false;
        for (size_t j = 0; j < scan->match_count; j++)
            matched |= scan->matches[j].pattern == pattern;
        rtldsig_host_log(scan->host, RTLDSIG_LOG_DETAIL, "%s: tried %s: %s", mapping->path,
                         pattern->info.name, matched ? "found" : "not found");
    }
    if (lacks_resolver)
        log_nearest(scan, mapping);
}
