#include "locate/stray_callers.h"

#include "locate/inference.h"
#include "util/warning.h"

#include <inttypes.h>

enum {
    X86_CALL = 0xe8,
    MAX_STEPS = 200
};

static bool is_direct_call(const Instruction *instruction)
{
    return instruction->flow == FLOW_CALL && instruction->has_target;
}

static bool is_known(const GArray *known, uint64_t vaddr)
{
    for (guint i = 0; i < known->len; i++) {
        const KnownRoutine *routine = &g_array_index(known, KnownRoutine, i);
        if (vaddr - routine->vaddr < routine->size)
            return true;
    }
    return false;
}

static int compare_addresses(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool holds(GArray *sorted, uint64_t address)
{
    return g_array_binary_search(sorted, &address, compare_addresses, NULL);
}

/* Tries every place, so that nothing before a call needs to be decoded. */
static void search_segment(const Code *code, uint64_t start, GArray *targets, GArray *calls)
{
    uint16_t machine = code->file->header.e_machine;
    bool is_x86 = machine == EM_386 || machine == EM_X86_64;
    size_t size;
    const uint8_t *bytes = elf_file_bytes(code->file, start, &size, NULL);
    Instruction call;
    for (size_t offset = 0; bytes && offset < size; offset += is_x86 ? 1 : 2)
        if ((!is_x86 || bytes[offset] == X86_CALL) &&
            decoder_decode(code->decoder, bytes + offset, size - offset, start + offset, &call) &&
            is_direct_call(&call) && holds(targets, call.target))
            g_array_append_val(calls, call.address);
}

/*
 * Compiled code, such as _dl_profile_fixup, goes on to return. On hppa a call that never runs
 * stands just before the resolver, and so leads into it.
 */
static bool is_accounted_for(const Code *code, const GArray *known, uint64_t vaddr)
{
    Instruction next;
    for (unsigned step = 0; step < MAX_STEPS && code_decode(code, vaddr, &next); step++) {
        if (is_known(known, vaddr))
            return true;
        if (!next.conditional && (next.flow == FLOW_RETURN || next.flow == FLOW_INDIRECT_JUMP))
            return next.flow == FLOW_RETURN && !next.pops_arguments;
        vaddr = !next.conditional && next.flow == FLOW_JUMP ? next.target : vaddr + next.length;
    }
    return false;
}

static void add_other_callers(const Code *code, const GArray *known, GArray *suspects)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Instruction call;
    for (guint i = 0; i < known->len; i++)
        if (code_decode(code, g_array_index(known, KnownRoutine, i).fixup_call, &call) &&
            is_direct_call(&call))
            g_array_append_val(targets, call.target);
    g_array_sort(targets, compare_addresses);
    for (size_t i = 0; targets->len && i < code->file->segment_count; i++)
        if (elf_file_is_code(code->file, &code->file->segments[i]))
            search_segment(code, code->file->segments[i].p_vaddr, targets, calls);

    g_autoptr(GArray) records = calls->len ? unwind_records(code->file) : NULL;
    for (guint i = 0; i < calls->len; i++) {
        uint64_t vaddr = g_array_index(calls, uint64_t, i);
        const UnwindRecord *record = unwind_find(records, vaddr);
        uint64_t start = record ? inference_routine_start(code, record) : vaddr;
        /* On x86, _dl_profile_fixup returns by `ret $N`, which looks like an exit. */
        if (!holds(targets, start) && !is_accounted_for(code, known, vaddr))
            g_array_append_val(suspects, start);
    }
}

void stray_callers_warn(const Code *code, const GArray *known, GArray *suspects, GArray *warnings)
{
    add_other_callers(code, known, suspects);
    g_array_sort(suspects, compare_addresses);
    const uint64_t *places = (const uint64_t *)suspects->data;
    for (guint i = 0; i < suspects->len; i++)
        if ((i == 0 || places[i] != places[i - 1]) && !is_known(known, places[i]))
            warnings_add(warnings, "stray-caller", places[i],
                         "%s: unsure whether the code at 0x%" PRIx64
                         " is a trampoline, so it is left out; if it is one, use learn --at",
                         code->file->path, places[i]);
}
