#include "events.h"

#include "arch.h"
#include "checks/checks.h"
#include "checks/warning.h"
#include "context.h"
#include "inferred.h"
#include "linker_name.h"
#include "matcher/explain.h"
#include "matcher/routine.h"

/* What an object's name and role say of it. A matching resolver overrides the status. */
struct verdict {
    enum rtldsig_status status;
    enum counter skip_counter;
    const char *skip_reason;
};

static bool range_wraps(uint64_t address, uint64_t length)
{
    return length && address + (length - 1) < address;
}

static int accept_mapping(struct rtldsig_mapping *mapping, const struct rtldsig_mapping *given)
{
    const size_t abi1_size = offsetof(struct rtldsig_mapping, user) + sizeof mapping->user;
    if (rtldsig_host_copy_struct(mapping, sizeof *mapping, abi1_size, given) < 0 ||
        mapping->flags & ~(uint32_t)RTLDSIG_MAPPING_ALWAYS_SCAN || mapping->reserved ||
        mapping->interpreter > RTLDSIG_INTERPRETER_NO)
        return RTLDSIG_ERROR_ABI;
    if (!mapping->read || range_wraps(mapping->address, mapping->length))
        return RTLDSIG_ERROR_ARGUMENT;
    if (!mapping->path)
        mapping->path = "(no path)";
    return 0;
}

static struct verdict judge(const struct rtldsig_mapping *mapping)
{
    if (mapping->interpreter == RTLDSIG_INTERPRETER_NO)
        return (struct verdict){RTLDSIG_NOT_A_LINKER, COUNT_SKIP_ROLE, "not the interpreter"};
    bool interpreter = mapping->interpreter == RTLDSIG_INTERPRETER_YES;
    enum linker_name name = rtldsig_linker_name_classify(mapping->path);
    if (name == NAME_EAGER_LINKER || (name == NAME_EAGER_IF_INTERPRETER && interpreter))
        return (struct verdict){RTLDSIG_NO_LAZY_BINDING, COUNT_SKIP_EAGER,
                                "this linker has no lazy binding"};
    if (name == NAME_LAZY_LINKER || interpreter)
        return (struct verdict){.status = RTLDSIG_UNRECOGNISED};
    return (struct verdict){RTLDSIG_NOT_A_LINKER, COUNT_SKIP_NAME, "not a runtime linker's name"};
}

static bool is_skipped(const struct rtldsig_mapping *mapping, const struct verdict *verdict)
{
    return verdict->skip_reason && mapping->interpreter != RTLDSIG_INTERPRETER_YES &&
           !(mapping->flags & RTLDSIG_MAPPING_ALWAYS_SCAN);
}

static void forget(struct rtldsig_context *context, uint64_t address, uint64_t length)
{
    rtldsig_spans_forget(&context->routines, &context->host, address, length);
    rtldsig_spans_forget(&context->warnings, &context->host, address, length);
}

static void note_skip(struct rtldsig_context *context, const struct rtldsig_mapping *mapping,
                      enum counter counter, const char *reason)
{
    context->counters[counter]++;
    rtldsig_host_log(&context->host, RTLDSIG_LOG_DETAIL, "%s: skipped: %s", mapping->path, reason);
}

/* Reads the range and matches it. The caller releases the scan's matches and the findings. */
static int find_routines(struct findings *findings, struct scan *scan)
{
    const struct rtldsig_mapping *mapping = findings->mapping;
    if (mapping->length > PTRDIFF_MAX)
        return RTLDSIG_ERROR_ARGUMENT;
    scan->code = (struct code){.size = (size_t)mapping->length, .address = mapping->address};
    if (mapping->length) {
        scan->code.bytes = mapping->read(mapping->user, mapping->address, mapping->length);
        if (!scan->code.bytes)
            return RTLDSIG_ERROR_READ;
    }
    findings->arch = &rtldsig_arches[scan->arch];
    int result = rtldsig_scan_run(scan);
    for (size_t i = 0; result == 0 && i < scan->match_count; i++)
        result = rtldsig_routine_add_match(findings, &scan->matches[i]);
    return result;
}

static enum rtldsig_status status_of(const struct findings *findings, const struct verdict *verdict)
{
    for (size_t i = 0; i < findings->routines.count; i++)
        if (findings_routine(findings, i)->pattern->kind == RTLDSIG_KIND_RESOLVE)
            return RTLDSIG_FOUND;
    return findings->routines.count ? RTLDSIG_UNRECOGNISED : verdict->status;
}

/* Drops the dispatch stubs if the host did not ask for them. The checks needed them until now. */
static void drop_unseen_routines(struct findings *findings)
{
    for (size_t i = findings->routines.count; i-- > 0;) {
        const struct rtldsig_routine *routine = findings_routine(findings, i);
        if (!host_sees_kind(findings->host, routine->pattern->kind))
            rtldsig_spans_forget(&findings->routines, findings->host, routine->address, 1);
    }
}

static void report_routine(struct rtldsig_context *context, const char *path,
                           const struct rtldsig_routine *routine)
{
    const struct rtldsig_pattern *pattern = routine->pattern;
    context->counters[COUNT_MATCH_RESOLVE + pattern->kind - RTLDSIG_KIND_RESOLVE]++;
    rtldsig_host_log(&context->host, RTLDSIG_LOG_MATCH,
                     "%s: %s matches %s: offset 0x%llx, address 0x%llx, length %u", path,
                     pattern->symbol, pattern->name, (unsigned long long)routine->vaddr,
                     (unsigned long long)routine->address, routine->length);
}

/*
 * Logs and counts the findings. If `repeated`, an earlier event has done so for this range, and
 * only what is new is reported.
 */
static void report(struct rtldsig_context *context, const struct findings *findings, bool repeated)
{
    for (size_t i = 0; i < findings->routines.count; i++)
        if (!repeated || findings_routine(findings, i)->inferred)
            report_routine(context, findings->mapping->path, findings_routine(findings, i));
    for (size_t i = 0; i < findings->warnings.count; i++) {
        const struct rtldsig_warning *warning = findings->warnings.items[i].value;
        if (!repeated || !rtldsig_warning_is_listed(&context->warnings, warning))
            rtldsig_host_log(&context->host, RTLDSIG_LOG_WARNING, "%s", warning->message);
    }
}

/* Puts the findings in place of whatever their range held, or fails and changes nothing. */
static int commit(struct rtldsig_context *context, struct findings *findings, bool repeated)
{
    const struct rtldsig_options *host = &context->host;
    drop_unseen_routines(findings);
    if (rtldsig_spans_reserve(&context->routines, host, findings->routines.count) < 0 ||
        rtldsig_spans_reserve(&context->warnings, host, findings->warnings.count) < 0)
        return RTLDSIG_ERROR_MEMORY;
    report(context, findings, repeated);
    forget(context, findings->mapping->address, findings->mapping->length);
    rtldsig_spans_take(&context->routines, &findings->routines);
    rtldsig_spans_take(&context->warnings, &findings->warnings);
    return 0;
}

/* `inferred` is NULL for a mapped event. Returns a status or an error. */
static int examine(struct rtldsig_context *context, const struct rtldsig_mapping *mapping,
                   const struct verdict *verdict, const struct inferred_list *inferred)
{
    uint64_t counted_before[COUNTERS] = {0};
    struct scan scan = {
        .host = &context->host,
        .table = &context->table,
        .counters = inferred ? counted_before : context->counters,
        .file_name = rtldsig_file_name(mapping->path),
        .vectors = &context->vectors,
        .arch = rtldsig_arch_by_elf(mapping->elf_machine, mapping->elf_class, mapping->elf_data,
                                    mapping->elf_flags),
    };
    struct findings findings = {.host = &context->host, .mapping = mapping, .scan = &scan};
    int result = scan.arch < 0 ? 0 : find_routines(&findings, &scan);
    if (result == 0 && inferred)
        result = rtldsig_inferred_merge(&findings, inferred);
    enum rtldsig_status status = status_of(&findings, verdict);
    if (result == 0)
        result = rtldsig_checks_run(&findings, status, inferred);
    if (result == 0 && !inferred) {
        if (scan.arch < 0)
            note_skip(context, mapping, COUNT_SKIP_ARCH, "unknown architecture");
        else
            rtldsig_explain_scan(&scan, mapping, status == RTLDSIG_UNRECOGNISED);
    }
    if (result == 0)
        result = commit(context, &findings, inferred);
    rtldsig_host_release(&context->host, scan.matches);
    rtldsig_spans_free(&findings.routines, &context->host);
    rtldsig_spans_free(&findings.warnings, &context->host);
    return result < 0 ? result : (int)status;
}

int rtldsig_event_mapped(struct rtldsig_context *context, const struct rtldsig_mapping *given)
{
    struct rtldsig_mapping mapping;
    int result = context && given ? accept_mapping(&mapping, given) : RTLDSIG_ERROR_ARGUMENT;
    if (result < 0)
        return result;
    context->counters[COUNT_MAPPED]++;
    struct verdict verdict = judge(&mapping);
    if (!is_skipped(&mapping, &verdict))
        return examine(context, &mapping, &verdict, NULL);
    note_skip(context, &mapping, verdict.skip_counter, verdict.skip_reason);
    forget(context, mapping.address, mapping.length);
    return verdict.status;
}

int rtldsig_event_routines_add(struct rtldsig_context *context, const struct rtldsig_mapping *given,
                               const struct rtldsig_inferred *const *routines, size_t count)
{
    struct rtldsig_mapping mapping;
    int result = context && given ? accept_mapping(&mapping, given) : RTLDSIG_ERROR_ARGUMENT;
    struct inferred_list inferred = {routines, count};
    if (result < 0 || (result = rtldsig_inferred_validate(&inferred, &mapping)) < 0)
        return result;
    struct verdict verdict = judge(&mapping);
    return examine(context, &mapping, &verdict, &inferred);
}

int rtldsig_event_unmapped(struct rtldsig_context *context, uint64_t address, uint64_t length)
{
    if (!context || range_wraps(address, length))
        return RTLDSIG_ERROR_ARGUMENT;
    context->counters[COUNT_UNMAPPED]++;
    forget(context, address, length);
    return 0;
}
