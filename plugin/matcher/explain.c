#include "matcher/explain.h"

#include "matcher/fit.h"

/* The anchor may be the very byte that changed, so this tries every place. */
static void log_nearest(const struct scan *scan, const struct rtldsig_mapping *mapping)
{
    const struct code *code = &scan->code;
    struct fit best = {0};
    const struct pattern *pattern;
    for (size_t i = 0; code->size && (pattern = scan_next_pattern(scan, &i));)
        if (pattern->info.kind == RTLDSIG_KIND_RESOLVE)
            fit_between(code, pattern, 0, code->size - 1, 1, &best);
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
    const struct pattern *pattern;
    for (size_t i = 0; (pattern = scan_next_pattern(scan, &i));) {
        if (!host_sees_kind(scan->host, pattern->info.kind))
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
