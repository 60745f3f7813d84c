/* The function table. rtldsig.h documents each entry. */
#include "arch.h"
#include "checks/warning.h"
#include "context.h"
#include "events.h"
#include "matcher/routine.h"
#include "parser/parser.h"

static int context_new(const struct rtldsig_options *options, struct rtldsig_context **created)
{
    if (!created)
        return RTLDSIG_ERROR_ARGUMENT;
    *created = NULL;
    struct rtldsig_options host;
    int result = rtldsig_host_init(&host, options);
    if (result < 0)
        return result;
    struct rtldsig_context *context = rtldsig_host_allocate(&host, sizeof *context);
    if (!context)
        return RTLDSIG_ERROR_MEMORY;
    *context = (struct rtldsig_context){.host = host, .table.builtin = rtldsig_builtin_patterns};
    if (!(host.flags & RTLDSIG_OPTION_NO_BUILTIN))
        context->table.builtin_count = rtldsig_builtin_pattern_count;
    *created = context;
    return 0;
}

static void context_free(struct rtldsig_context *context)
{
    if (!context)
        return;
    struct rtldsig_options host = context->host;
    rtldsig_spans_free(&context->routines, &host);
    rtldsig_spans_free(&context->warnings, &host);
    rtldsig_table_free(&context->table, &host);
    rtldsig_host_release(&host, context);
}

static int patterns_add(struct rtldsig_context *context, const char *origin, const char *text,
                        size_t length)
{
    if (!context || !origin || !text)
        return RTLDSIG_ERROR_ARGUMENT;
    return rtldsig_parser_load(&context->table, &context->host, origin, text, length);
}

static const struct rtldsig_pattern *pattern_get(const struct rtldsig_context *context,
                                                 size_t index)
{
    const struct table *table = &context->table;
    size_t first_dispatch = rtldsig_builtin_starts[ARCH_COUNT];
    if (index >= table_count(table))
        return NULL;
    if (table->builtin_count && index >= first_dispatch &&
        !host_sees_kind(&context->host, RTLDSIG_KIND_DISPATCH))
        index += table->builtin_count - first_dispatch;
    return index < table_count(table) ? &table_at(table, index)->info : NULL;
}

static const struct rtldsig_routine *routine_get(const struct rtldsig_context *context,
                                                 size_t index)
{
    return index < context->routines.count ? context->routines.items[index].value : NULL;
}

static const struct rtldsig_warning *warning_get(const struct rtldsig_context *context,
                                                 size_t index)
{
    return index < context->warnings.count ? context->warnings.items[index].value : NULL;
}

static const struct rtldsig_routine *routine_containing(const struct rtldsig_context *context,
                                                        uint64_t address)
{
    return rtldsig_spans_find(&context->routines, address);
}

static int exit_kind_at(const struct rtldsig_context *context, uint64_t address)
{
    const struct rtldsig_routine *routine = routine_containing(context, address);
    for (size_t i = 0; routine && i < routine->exit_count; i++)
        if (routine->address + routine->exit_offsets[i] == address)
            return routine->exit_kinds[i];
    return RTLDSIG_EXIT_NONE;
}

static int routine_mask(const struct rtldsig_routine *info, uint32_t offset)
{
    const struct routine *routine = (const struct routine *)info;
    if (info->inferred)
        return offset < info->length ? 0 : RTLDSIG_ERROR_INDEX;
    return rtldsig_pattern_mask_at(routine->pattern, routine->absent, offset);
}

static int counter_get(const struct rtldsig_context *context, size_t index,
                       struct rtldsig_counter *counter)
{
    static const struct {
        char group[16], name[24];
    } labels[COUNTERS] = {
#define COUNTER_LABEL(identifier, group, name) {group, name},
        COUNTER_LIST(COUNTER_LABEL)};

    if (!context || !counter)
        return RTLDSIG_ERROR_ARGUMENT;
    if (counter->size < offsetof(struct rtldsig_counter, name) + sizeof counter->name)
        return RTLDSIG_ERROR_ABI;
    if (index >= COUNTERS)
        return RTLDSIG_ERROR_INDEX;
    counter->size = sizeof *counter;
    counter->value = context->counters[index];
    counter->group = labels[index].group;
    counter->name = labels[index].name;
    return 0;
}

static void counters_reset(struct rtldsig_context *context)
{
    memset(context->counters, 0, sizeof context->counters);
}

static const char *arch_name(uint16_t elf_machine, uint8_t elf_class, uint8_t elf_data,
                             uint32_t elf_flags)
{
    int arch = rtldsig_arch_by_elf(elf_machine, elf_class, elf_data, elf_flags);
    return arch < 0 ? NULL : rtldsig_arches[arch].name;
}

static const char *result_text(int result)
{
    switch (result) {
    case RTLDSIG_FOUND:
        return "found";
    case RTLDSIG_NOT_A_LINKER:
        return "not-a-linker";
    case RTLDSIG_NO_LAZY_BINDING:
        return "no-lazy-binding";
    case RTLDSIG_UNRECOGNISED:
        return "unrecognised";
#define ERROR_CASE(name, value, message)                                                           \
    case name:                                                                                     \
        return message;
        RTLDSIG_ERRORS(ERROR_CASE)
    default:
        return "unknown result";
    }
}

__attribute__((visibility("default"))) const struct rtldsig_api *
rtldsig_get_api(uint32_t abi_version)
{
    static const struct rtldsig_api api = {
        .size = sizeof api,
        .abi_version = RTLDSIG_ABI_VERSION,
        .version = PACKAGE_VERSION,
        .context_new = context_new,
        .context_free = context_free,
        .patterns_add = patterns_add,
        .pattern_get = pattern_get,
        .mapped = rtldsig_event_mapped,
        .unmapped = rtldsig_event_unmapped,
        .routine_get = routine_get,
        .routine_containing = routine_containing,
        .exit_kind_at = exit_kind_at,
        .routine_mask = routine_mask,
        .counter_get = counter_get,
        .counters_reset = counters_reset,
        .arch_name = arch_name,
        .result_text = result_text,
        .warning_get = warning_get,
        .routines_add = rtldsig_event_routines_add,
    };
    return abi_version >= 1 && abi_version <= RTLDSIG_ABI_VERSION ? &api : NULL;
}
