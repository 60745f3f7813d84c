#include "locate/inference.h"

#include "locate/dataflow.h"

#include <rtldsig.h>

bool inference_is_known(const char *arch)
{
    return convention_find(arch) != NULL;
}

/*
 * Some unwind records start on the padding before their routine. Padding ends where the routine is
 * aligned; no-ops that end anywhere else are the routine's own.
 */
uint64_t inference_routine_start(const Code *code, const UnwindRecord *record)
{
    enum {
        ALIGNMENT = 16
    };
    size_t size, to_alignment = -record->start % ALIGNMENT, length = 0;
    const uint8_t *bytes = elf_file_bytes(code->file, record->start, &size, NULL);
    size = MIN(size, record->size - 1);
    Instruction instruction;
    while (bytes && length < to_alignment &&
           decoder_decode(code->decoder, bytes + length, size - length, 0, &instruction) &&
           instruction.is_padding)
        length += instruction.length;
    return record->start + (length == to_alignment ? length : 0);
}

bool inference_record_reaches_end(const Code *code)
{
    return code->file->header.e_machine != EM_PPC64;
}

bool inference_fits_record(const Code *code, const UnwindRecord *record, uint64_t vaddr,
                           uint64_t size)
{
    uint64_t end = record->start + record->size;
    return vaddr == inference_routine_start(code, record) &&
           (inference_record_reaches_end(code) ? vaddr + size == end : vaddr + size >= end);
}

static void examine(const Code *code, const UnwindRecord *record, GPtrArray *found,
                    GArray *suspects)
{
    const GElf_Phdr *segment = elf_file_segment_at(code->file, record->start);
    if (!segment || !(segment->p_flags & PF_X) || record->size > RTLDSIG_MAX_SPAN)
        return;
    size_t available;
    const uint8_t *bytes = elf_file_bytes(code->file, record->start, &available, NULL);
    if (!bytes || record->size > available)
        return;
    Behaviour behaviour = dataflow_follow(code->decoder, convention_find(code->arch), bytes,
                                          record->size, record->start);
    bool sure = behaviour.exit_address;
    if (!sure && !behaviour.passes_plt_words)
        return;
    uint64_t start = inference_routine_start(code, record);
    Candidate *routine =
        sure ? candidate_new(code, NULL, start, record->start + record->size - start, "its shape",
                             NULL)
             : NULL;
    if (routine)
        g_ptr_array_add(found, routine);
    else
        g_array_append_val(suspects, start);
}

GPtrArray *inference_search(const Code *code, GArray *suspects)
{
    GPtrArray *found = candidate_array_new();
    g_autoptr(GArray) records = unwind_records(code->file);
    uint64_t covered = 0;
    for (guint i = 0; inference_is_known(code->arch) && i < records->len; i++) {
        const UnwindRecord *record = &g_array_index(records, UnwindRecord, i);
        if (record->start < covered) /* only in a damaged file, where it would cost without end */
            continue;
        examine(code, record, found, suspects);
        covered = record->start + record->size;
    }
    return found;
}
