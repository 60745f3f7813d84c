#include "inferred.h"

#include "matcher/routine.h"

static int validate_exits(const struct rtldsig_inferred *routine)
{
    if (routine->exit_count > RTLDSIG_MAX_EXITS)
        return RTLDSIG_ERROR_LIMIT;
    if (routine->kind == RTLDSIG_KIND_DISPATCH)
        return routine->exit_count ? RTLDSIG_ERROR_ARGUMENT : 0;
    if (!routine->exit_count || !routine->exit_offsets || !routine->exit_kinds)
        return RTLDSIG_ERROR_ARGUMENT;
    for (size_t i = 0; i < routine->exit_count; i++) {
        uint8_t kind = routine->exit_kinds[i];
        if (kind != RTLDSIG_EXIT_JUMP && kind != RTLDSIG_EXIT_RET)
            return RTLDSIG_ERROR_ABI;
        if (routine->exit_offsets[i] >= routine->length ||
            (i > 0 && routine->exit_offsets[i] <= routine->exit_offsets[i - 1]))
            return RTLDSIG_ERROR_ARGUMENT;
    }
    return 0;
}

static int validate_one(const struct rtldsig_inferred *given, const struct rtldsig_mapping *mapping)
{
    struct rtldsig_inferred routine;
    if (!given)
        return RTLDSIG_ERROR_ARGUMENT;
    if (rtldsig_host_copy_struct(&routine, sizeof routine, sizeof routine, given) < 0 ||
        routine.flags & ~(uint32_t)RTLDSIG_INFERRED_UNSURE)
        return RTLDSIG_ERROR_ABI;
    uint64_t offset = routine.address - mapping->address;
    if (!routine.length || offset >= mapping->length || routine.length > mapping->length - offset)
        return RTLDSIG_ERROR_ARGUMENT;
    if (routine.flags & RTLDSIG_INFERRED_UNSURE)
        return 0;
    if (routine.kind < RTLDSIG_KIND_RESOLVE || routine.kind > RTLDSIG_KIND_DISPATCH)
        return RTLDSIG_ERROR_ABI;
    if (!routine.symbol || !routine.name ||
        (routine.fixup_call_offset != RTLDSIG_NO_OFFSET &&
         routine.fixup_call_offset >= routine.length))
        return RTLDSIG_ERROR_ARGUMENT;
    if (routine.length > RTLDSIG_MAX_SPAN || strlen(routine.symbol) > RTLDSIG_MAX_VALUE_LENGTH ||
        strlen(routine.name) > RTLDSIG_MAX_VALUE_LENGTH)
        return RTLDSIG_ERROR_LIMIT;
    return validate_exits(&routine);
}

int rtldsig_inferred_validate(const struct inferred_list *list,
                              const struct rtldsig_mapping *mapping)
{
    if (list->count && !list->items)
        return RTLDSIG_ERROR_ARGUMENT;
    int result = list->count > RTLDSIG_MAX_MATCHES ? RTLDSIG_ERROR_LIMIT : 0;
    for (size_t i = 0; result == 0 && i < list->count; i++)
        result = validate_one(list->items[i], mapping);
    return result;
}

static bool is_covered_by_match(const struct findings *findings,
                                const struct rtldsig_inferred *routine)
{
    const struct rtldsig_routine *match = rtldsig_spans_find(&findings->routines, routine->address);
    return match && !match->inferred &&
           routine->address - match->address + routine->length <= match->length;
}

int rtldsig_inferred_merge(struct findings *findings, const struct inferred_list *list)
{
    int result = 0;
    for (size_t i = 0; result == 0 && i < list->count; i++) {
        const struct rtldsig_inferred *routine = list->items[i];
        if (routine->flags & RTLDSIG_INFERRED_UNSURE || is_covered_by_match(findings, routine))
            continue;
        rtldsig_spans_forget(&findings->routines, findings->host, routine->address,
                             routine->length);
        result = rtldsig_routine_add_inferred(findings, routine);
    }
    return result;
}
