#include "events.h"

#include "arch.h"
#include "context.h"
#include "explain.h"
#include "linker_name.h"

/* What an object is taken to be unless its bytes match. */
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

static void report_matches(struct rtldsig_context *context, const struct scan *scan,
                           const struct rtldsig_mapping *mapping)
{
    for (size_t i = 0; i < scan->match_count; i++) {
        const struct match *match = &scan->matches[i];
        const struct rtldsig_pattern *pattern = &match->pattern->info;
        unsigned long long address = mapping->address + match->start;
        bool resolve = pattern->kind == RTLDSIG_KIND_RESOLVE;
        context->counters[resolve ? COUNT_MATCH_RESOLVE : COUNT_MATCH_PROFILE]++;
        rtldsig_host_log(&context->host, RTLDSIG_LOG_MATCH,
                         "%s: %s matches %s: offset 0x%llx, address 0x%llx, length %u",
                         mapping->path, pattern->symbol, pattern->name, address - mapping->bias,
                         address, match->length);
    }
}

/* Returns the number of routines found, or an error. */
static int scan_mapping(struct rtldsig_context *context, const struct rtldsig_mapping *mapping,
                        int arch, bool is_linker)
{
    struct scan scan = {
        .host = &context->host,
        .table = &context->table,
        .counters = context->counters,
        .vectors = &context->vectors,
        .code = {.size = (size_t)mapping->length, .address = mapping->address},
        .arch = arch,
    };
    if (mapping->length > PTRDIFF_MAX)
        return RTLDSIG_ERROR_ARGUMENT;
    if (mapping->length) {
        scan.code.bytes = mapping->read(mapping->user, mapping->address, mapping->length);
        if (!scan.code.bytes)
            return RTLDSIG_ERROR_READ;
    }
    int result = rtldsig_scan_run(&scan);
    if (result == 0)
        result = rtldsig_routines_replace(&context->routines, &scan, mapping->bias);
    if (result == 0) {
        rtldsig_explain_scan(&scan, mapping, is_linker);
        report_matches(context, &scan, mapping);
        result = (int)scan.match_count;
    }
    rtldsig_host_release(&context->host, scan.matches);
    return result;
}

static void skip_mapping(struct rtldsig_context *context, const struct rtldsig_mapping *mapping,
                         enum counter counter, const char *reason)
{
    context->counters[counter]++;
    rtldsig_routines_forget(&context->routines, &context->host, mapping->address, mapping->length);
    rtldsig_host_log(&context->host, RTLDSIG_LOG_DETAIL, "%s: skipped: %s", mapping->path, reason);
}

int rtldsig_event_mapped(struct rtldsig_context *context, const struct rtldsig_mapping *given)
{
    struct rtldsig_mapping mapping;
    int result = context && given ? accept_mapping(&mapping, given) : RTLDSIG_ERROR_ARGUMENT;
    if (result < 0)
        return result;
    context->counters[COUNT_MAPPED]++;

    struct verdict verdict = judge(&mapping);
    if (verdict.skip_reason && mapping.interpreter != RTLDSIG_INTERPRETER_YES &&
        !(mapping.flags & RTLDSIG_MAPPING_ALWAYS_SCAN)) {
        skip_mapping(context, &mapping, verdict.skip_counter, verdict.skip_reason);
        return verdict.status;
    }
    int arch = rtldsig_arch_by_elf(mapping.elf_machine, mapping.elf_class, mapping.elf_data,
                                   mapping.elf_flags);
    if (arch < 0)
        skip_mapping(context, &mapping, COUNT_SKIP_ARCH, "unknown architecture");
    else if ((result = scan_mapping(context, &mapping, arch, !verdict.skip_reason)) != 0)
        return result < 0 ? result : RTLDSIG_FOUND;

    if (verdict.status == RTLDSIG_UNRECOGNISED)
        rtldsig_host_log(&context->host, RTLDSIG_LOG_WARNING,
                         "%s: no pattern matches this runtime linker (%s)", mapping.path,
                         arch < 0 ? "unknown architecture" : rtldsig_arches[arch].name);
    return verdict.status;
}

int rtldsig_event_unmapped(struct rtldsig_context *context, uint64_t address, uint64_t length)
{
    if (!context || range_wraps(address, length))
        return RTLDSIG_ERROR_ARGUMENT;
    context->counters[COUNT_UNMAPPED]++;
    rtldsig_routines_forget(&context->routines, &context->host, address, length);
    return 0;
}
