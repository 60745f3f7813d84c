/*
 * A linker has several variants of its trampoline, so finding one proves nothing about the others.
 * We look for two signs of a variant that was missed:
 *
 * 1. It calls the same lookup function as a known routine.
 *
 * 2. It comes from the same source file, so it stands next to a known routine and nearly matches a
 * pattern. This sign still holds if the call itself has changed.
 *
 * On MIPS each variant has its own lookup function, so the first sign fails. In its place we look
 * for code next to a known routine that has many of the same instructions.
 */
#include "checks/suspects.h"

#include "checks/callers.h"
#include "checks/warning.h"
#include "matcher/call.h"
#include "matcher/fit.h"

enum {
    MAX_SUSPECTS = RTLDSIG_MAX_WARNINGS + 1,
    MAX_PADDING = 32,  /* between two routines */
    TELLING_HEAD = 32, /* so many equal bytes at the start of a pattern are no accident */
    TELLING_EXIT = 3,
    MAX_MIPS_WORDS = 64,     /* in a resolver; the longest has 37 */
    MAX_EXIT_DISTANCE = 256, /* from a resolver's call */
    /* _dl_profile_fixup calls _dl_fixup from 900 to 2,600 bytes past the latter's start. */
    MIN_OWN_CALL_DISTANCE = 512,
    MAX_OWN_CALL_DISTANCE = 4096
};

struct suspect {
    uint64_t address;
    uint32_t length;
    bool is_stray;                   /* it gets the warning "stray-caller", and not "near-miss" */
    const struct pattern *resembles; /* or NULL */
};

struct suspects {
    struct findings *findings;
    const struct code *code;
    const struct unwind_table *unwind;
    const struct rtldsig_routine *model; /* see model_resolver */
    size_t count;
    struct suspect items[MAX_SUSPECTS];
};

static struct suspect *suspect_at(struct suspects *suspects, uint64_t address)
{
    for (size_t i = 0; i < suspects->count; i++)
        if (address - suspects->items[i].address < suspects->items[i].length)
            return &suspects->items[i];
    return NULL;
}

static void add(struct suspects *suspects, struct suspect suspect)
{
    if (suspects->count < MAX_SUSPECTS && !suspect_at(suspects, suspect.address) &&
        !rtldsig_spans_find(&suspects->findings->routines, suspect.address))
        suspects->items[suspects->count++] = suspect;
}

static void add_unsure(struct suspects *suspects, const struct inferred_list *inferred)
{
    for (size_t i = 0; inferred && i < inferred->count; i++) {
        const struct rtldsig_inferred *code = inferred->items[i];
        if (code->flags & RTLDSIG_INFERRED_UNSURE)
            add(suspects, (struct suspect){code->address, code->length, .is_stray = true});
    }
}

/*
 * No routine lies from `gap` up to `gap_end`. Looks for a near miss at the start of that stretch,
 * or at its end if `at_end`.
 */
static void add_near_miss(struct suspects *suspects, size_t gap, size_t gap_end, bool at_end)
{
    const struct scan *scan = suspects->findings->scan;
    const struct code code = *suspects->code;
    const size_t alignment = suspects->findings->arch->routine_alignment;
    struct fit best = {0};
    const struct pattern *pattern;
    for (size_t i = 0; (pattern = scan_next_pattern(scan, &i));) {
        if (pattern->info.min_length > gap_end - gap)
            continue;
        size_t last = gap_end - pattern->info.min_length;
        size_t reach = MAX_PADDING + pattern->info.max_length - pattern->info.min_length;
        size_t first = gap;
        if (last - gap > reach && at_end)
            first = last - reach;
        else if (last - gap > reach)
            last = gap + MAX_PADDING;
        fit_between(&code, pattern, first, last, alignment, &best);
    }
    if (best.pattern && (best.equal >= 3 * best.different || best.leading >= TELLING_HEAD))
        add(suspects, (struct suspect){suspects->code->address + best.start,
                                       best.pattern->info.min_length, .resembles = best.pattern});
}

/*
 * Looks for a MIPS resolver at that edge of a gap which touches the `known` one. The two save
 * and restore the same registers, though in another order, and so have about half their
 * instructions in common. Other functions have only a few of those.
 */
static void add_mips_twin(struct suspects *suspects, const struct span *known, size_t gap,
                          size_t gap_end)
{
    const struct code *code = suspects->code;
    size_t start = (size_t)(known->first - code->address);
    size_t count = (size_t)(known->last + 1 - known->first) / 4, room = (gap_end - gap) / 4;
    uint32_t words[MAX_MIPS_WORDS];
    if (count > MAX_MIPS_WORDS)
        return;
    memcpy(words, code->bytes + start, 4 * count);
    size_t size = 4 * (room < count ? room : count),
           first = start == gap_end ? gap_end - size : gap;
    size_t shared = 0, first_shared = 0;
    for (size_t at = first; at < first + size; at += 4) {
        /* A near miss here has been warned of already. */
        if (suspect_at(suspects, code->address + at))
            return;
        uint32_t word;
        __builtin_memcpy(&word, code->bytes + at, sizeof word);
        size_t i = 0;
        while (i < count && words[i] != word)
            i++;
        bool is_nop = word == 0;
        if (i < count && !is_nop && shared++ == 0)
            first_shared = at;
    }
    if (shared && 3 * shared >= count)
        add(suspects, (struct suspect){code->address + first_shared, 1, .is_stray = true});
}

static void add_neighbours(struct suspects *suspects)
{
    const struct spans *routines = &suspects->findings->routines;
    const struct code *code = suspects->code;
    bool is_mips = suspects->findings->arch->isa == ISA_MIPS;
    for (size_t i = 0; i <= routines->count && suspects->count < MAX_SUSPECTS; i++) {
        bool has_before = i > 0, has_after = i < routines->count;
        size_t gap = has_before ? (size_t)(routines->items[i - 1].last + 1 - code->address) : 0;
        size_t end = has_after ? (size_t)(routines->items[i].first - code->address) : code->size;
        if (end - gap < suspects->findings->arch->routine_alignment || end == gap)
            continue;
        if (has_before)
            add_near_miss(suspects, gap, end, false);
        if (has_after)
            add_near_miss(suspects, gap, end, true);
        if (has_before && is_mips)
            add_mips_twin(suspects, &routines->items[i - 1], gap, end);
        if (has_after && is_mips)
            add_mips_twin(suspects, &routines->items[i], gap, end);
    }
}

/* Lists the distinct lookup functions that the known routines call. */
static void list_callees(const struct findings *findings, struct callers *callers)
{
    size_t count = 0;
    for (size_t i = 0; i < findings->routines.count && count < MAX_CALLEES; i++) {
        const struct rtldsig_routine *routine = findings_routine(findings, i);
        if (routine->fixup_call_offset == RTLDSIG_NO_OFFSET)
            continue;
        size_t start = (size_t)(routine->address - callers->code->address);
        uint64_t callee =
            rtldsig_call_callee(callers->arch, callers->code, start + routine->fixup_call_offset);
        /* In an object file, a call that is not yet relocated points into the routine itself. */
        if (callee && callee != callers->callees[0] && callee - routine->address >= routine->length)
            callers->callees[count++] = callee;
    }
}

/*
 * The resolver whose exit leads_to_exit looks for. That exit must be longer than a plain `ret`,
 * which would turn up by chance.
 */
static const struct rtldsig_routine *model_resolver(const struct findings *findings)
{
    for (size_t i = 0; i < findings->routines.count; i++) {
        const struct rtldsig_routine *routine = findings_routine(findings, i);
        if (routine->pattern->kind == RTLDSIG_KIND_RESOLVE &&
            routine->length - routine->exit_offsets[0] >= TELLING_EXIT)
            return routine;
    }
    return NULL;
}

/* Whether a resolver's exit instruction comes soon after `call`, and before any routine. */
static bool leads_to_exit(const struct suspects *suspects, uint64_t call)
{
    const struct findings *findings = suspects->findings;
    const struct code *code = suspects->code;
    const struct rtldsig_routine *model = suspects->model;
    if (!model)
        return false;
    uint32_t rest = model->length - model->exit_offsets[0], length = rest < 4 ? rest : 4;
    const uint8_t *wanted = code->bytes + (model->address - code->address) + model->exit_offsets[0];
    size_t next = rtldsig_spans_first_reaching(&findings->routines, call);
    uint64_t reach = MAX_EXIT_DISTANCE;
    if (next < findings->routines.count && findings->routines.items[next].first - call < reach)
        reach = findings->routines.items[next].first - call;
    size_t first = (size_t)(call - code->address);
    for (size_t at = first; at - first < reach && code_holds(code, at, length);
         at += findings->arch->alignment)
        if (code->bytes[at] == *wanted && memcmp(code->bytes + at, wanted, length) == 0)
            return true;
    return false;
}

/*
 * The linker's C code calls _dl_fixup too: from _dl_profile_fixup, which follows it in the file,
 * and on hppa from anywhere, to fill in a function descriptor. Such a call leads to no exit.
 */
static bool is_from_c_code(const struct suspects *suspects, uint64_t callee, uint64_t call)
{
    const struct spans *routines = &suspects->findings->routines;
    bool follows_callee = call - callee >= MIN_OWN_CALL_DISTANCE &&
                          call - callee < MAX_OWN_CALL_DISTANCE &&
                          rtldsig_spans_first_reaching(routines, callee) ==
                              rtldsig_spans_first_reaching(routines, call);
    return (follows_callee || suspects->findings->arch->isa == ISA_HPPA) &&
           !leads_to_exit(suspects, call);
}

/* Returns whether there is room for more. */
static bool add_caller(void *user, size_t offset)
{
    struct suspects *suspects = user;
    const struct code *code = suspects->code;
    uint64_t call = code->address + offset;
    struct suspect *known = suspect_at(suspects, call);
    if (known)
        known->is_stray = true;
    if (known || rtldsig_spans_find(&suspects->findings->routines, call) ||
        is_from_c_code(suspects, rtldsig_call_callee(suspects->findings->arch, code, offset), call))
        return true;
    /* Name the function's start if that is known, and otherwise the call. */
    struct unwind_record record;
    if (!rtldsig_unwind_find(suspects->unwind, call, &record) || record.address < code->address ||
        suspect_at(suspects, record.address) ||
        rtldsig_spans_find(&suspects->findings->routines, record.address))
        record = (struct unwind_record){call, 1};
    add(suspects, (struct suspect){record.address, record.length, .is_stray = true});
    return suspects->count < MAX_SUSPECTS;
}

static void add_callers(struct suspects *suspects)
{
    const struct findings *findings = suspects->findings;
    struct callers callers = {findings->arch, suspects->code, findings->scan->vectors,
                              .found = add_caller, .user = suspects};
    list_callees(findings, &callers);
    if (callers.callees[0] && suspects->count < MAX_SUSPECTS)
        rtldsig_callers_find(&callers);
}

static int warn(struct findings *findings, const struct suspect *suspect)
{
    unsigned long long vaddr = suspect->address - findings->mapping->bias;
    if (suspect->is_stray)
        return rtldsig_warn_at(findings, "stray-caller", suspect->address,
                               "unsure whether the code at 0x%llx is a trampoline, so it is left "
                               "out; if it is one, use learn --at",
                               vaddr);
    return rtldsig_warn_at(findings, "near-miss", suspect->address,
                           "the code at 0x%llx nearly matches %s, and is left out; if it is a "
                           "trampoline, use learn --at",
                           vaddr, suspect->resembles->info.name);
}

int rtldsig_suspects_warn(struct findings *findings, const struct unwind_table *unwind,
                          const struct inferred_list *inferred)
{
    struct suspects suspects = {.findings = findings,
                                .code = &findings->scan->code,
                                .unwind = unwind,
                                .model = model_resolver(findings)};
    add_unsure(&suspects, inferred);
    if (findings->arch && findings->routines.count) {
        add_neighbours(&suspects);
        add_callers(&suspects);
    }
    int result = 0;
    for (size_t i = 0; result == 0 && i < suspects.count; i++)
        result = warn(findings, &suspects.items[i]);
    return result;
}
