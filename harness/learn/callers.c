#include "learn/callers.h"

#include "learn/shape.h"

enum {
    X86_CALL = 0xe8,
    MAX_STEPS = 200
};

static bool decode_at(const Code *code, uint64_t vaddr, Instruction *instruction)
{
    size_t size;
    const uint8_t *bytes = elf_file_bytes(code->file, vaddr, &size, NULL);
    return bytes && decoder_decode(code->decoder, bytes, size, vaddr, instruction);
}

static bool is_direct_call(const Instruction *instruction)
{
    return instruction->flow == FLOW_CALL && instruction->has_target;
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

static void sort_without_repeats(GArray *addresses)
{
    g_array_sort(addresses, compare_addresses);
    uint64_t *items = (uint64_t *)addresses->data;
    guint kept = 0;
    for (guint i = 0; i < addresses->len; i++)
        if (!kept || items[i] != items[kept - 1])
            items[kept++] = items[i];
    g_array_set_size(addresses, kept);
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
 * stands just before the resolver, and so leads to a known call.
 */
static bool is_accounted_for(const Code *code, GArray *known, uint64_t vaddr)
{
    Instruction next;
    for (unsigned step = 0; step < MAX_STEPS && decode_at(code, vaddr, &next); step++) {
        if (holds(known, vaddr))
            return true;
        if (!next.conditional && (next.flow == FLOW_RETURN || next.flow == FLOW_INDIRECT_JUMP))
            return next.flow == FLOW_RETURN && !next.pops_arguments;
        vaddr = !next.conditional && next.flow == FLOW_JUMP ? next.target : vaddr + next.length;
    }
    return false;
}

void callers_add_doubts(const Code *code, GArray *known, GArray *doubts)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Instruction call;
    for (guint i = 0; i < known->len; i++)
        if (decode_at(code, g_array_index(known, uint64_t, i), &call) && is_direct_call(&call))
            g_array_append_val(targets, call.target);
    sort_without_repeats(targets);
    sort_without_repeats(known);
    for (size_t i = 0; targets->len && i < code->file->segment_count; i++)
        if (elf_file_is_code(code->file, &code->file->segments[i]))
            search_segment(code, code->file->segments[i].p_vaddr, targets, calls);

    g_autoptr(GArray) records = calls->len ? unwind_records(code->file) : NULL;
    for (guint i = 0; i < calls->len; i++) {
        uint64_t vaddr = g_array_index(calls, uint64_t, i);
        const UnwindRecord *record = unwind_find(records, vaddr);
        uint64_t start = record ? shape_routine_start(code, record) : vaddr;
        /* On x86, _dl_profile_fixup returns by `ret $N`, which looks like an exit. */
        if (!holds(targets, start) && !is_accounted_for(code, known, vaddr))
            g_array_append_val(doubts, start);
    }
    sort_without_repeats(doubts);
}
