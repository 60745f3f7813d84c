#include "matcher/routine.h"

#include "matcher/call.h"

/* An inferred routine has no entry in the table, so it holds its own pattern and exits. */
struct inferred_routine {
    struct routine routine;
    struct rtldsig_pattern description;
    uint8_t exit_kinds[RTLDSIG_MAX_EXITS];
    char strings[];
};

/* The address that the routine's lookup call leads to, or 0. */
static uint64_t read_fixup(const struct findings *findings, const struct rtldsig_routine *routine)
{
    size_t start = (size_t)(routine->address - findings->mapping->address), target;
    if (!findings->arch || routine->fixup_call_offset == RTLDSIG_NO_OFFSET ||
        !rtldsig_call_target(findings->arch, &findings->scan->code,
                             start + routine->fixup_call_offset, &target))
        return 0;
    /* In an object file, a call that is not yet relocated points into the routine itself. */
    return target - start < routine->length ? 0 : findings->scan->code.address + target;
}

/* Fills in what follows from the rest, and hands the routine to the findings. */
static int finish(struct findings *findings, struct routine *routine)
{
    struct rtldsig_routine *info = &routine->info;
    info->size = sizeof *info;
    info->vaddr = info->address - findings->mapping->bias;
    info->exit_offsets = routine->exit_offsets;
    if (!info->fixup)
        info->fixup = read_fixup(findings, info);
    return rtldsig_spans_insert(&findings->routines, findings->host, info->address, info->length,
                                routine);
}

int rtldsig_routine_add_match(struct findings *findings, const struct match *match)
{
    const struct pattern *pattern = match->pattern;
    struct routine *routine = rtldsig_host_allocate(findings->host, sizeof *routine);
    if (!routine)
        return RTLDSIG_ERROR_MEMORY;
    routine->pattern = pattern;
    routine->absent = match->absent;
    routine->info = (struct rtldsig_routine){
        .length = match->length,
        .address = findings->scan->code.address + match->start,
        .fixup_call_offset = RTLDSIG_NO_OFFSET,
        .exit_count = pattern->exit_count,
        .exit_kinds = pattern->exit_kinds,
        .pattern = &pattern->info,
    };
    if (pattern->fixup_call_offset != RTLDSIG_NO_OFFSET)
        routine->info.fixup_call_offset =
            rtldsig_pattern_real_offset(pattern, match->absent, pattern->fixup_call_offset);
    for (size_t i = 0; i < pattern->exit_count; i++)
        routine->exit_offsets[i] =
            rtldsig_pattern_real_offset(pattern, match->absent, pattern->exit_offsets[i]);
    return finish(findings, routine);
}

int rtldsig_routine_add_inferred(struct findings *findings, const struct rtldsig_inferred *given)
{
    size_t name_size = strlen(given->name) + 1, symbol_size = strlen(given->symbol) + 1;
    struct inferred_routine *made =
        rtldsig_host_allocate(findings->host, sizeof *made + name_size + symbol_size);
    if (!made)
        return RTLDSIG_ERROR_MEMORY;
    made->description = (struct rtldsig_pattern){
        .size = sizeof made->description,
        .kind = given->kind,
        .min_length = given->length,
        .max_length = given->length,
        .origin = "",
        .name = memcpy(made->strings, given->name, name_size),
        .arch = findings->arch ? findings->arch->name : "",
        .symbol = memcpy(made->strings + name_size, given->symbol, symbol_size),
        .glibc = "",
        .source = "",
    };
    made->routine = (struct routine){0};
    made->routine.info = (struct rtldsig_routine){
        .length = given->length,
        .address = given->address,
        .fixup = given->fixup,
        .fixup_call_offset = given->fixup_call_offset,
        .exit_count = given->exit_count,
        .exit_kinds = made->exit_kinds,
        .pattern = &made->description,
        .inferred = 1,
    };
    for (size_t i = 0; i < given->exit_count; i++) {
        made->routine.exit_offsets[i] = given->exit_offsets[i];
        made->exit_kinds[i] = given->exit_kinds[i];
    }
    return finish(findings, &made->routine);
}
