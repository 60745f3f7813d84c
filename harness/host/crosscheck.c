#include "host/crosscheck.h"

#include "learn/callers.h"
#include "learn/shape.h"
#include "util/text.h"

#include <inttypes.h>
#include <rtldsig.h>

/* An instruction that the decoder refuses gets the benefit of the doubt. */
static bool can_be_exit(const Code *code, uint64_t vaddr)
{
    size_t size;
    const uint8_t *bytes = elf_file_bytes(code->file, vaddr, &size, NULL);
    Instruction exit;
    return !bytes || !decoder_decode(code->decoder, bytes, size, vaddr, &exit) ||
           exit.flow == FLOW_INDIRECT_JUMP || exit.flow == FLOW_RETURN;
}

void crosscheck_exits(const Code *code, const GPtrArray *routines)
{
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        for (uint32_t j = 0; j < routine->exit_count; j++)
            if (!can_be_exit(code, routine->vaddr + routine->exit_offsets[j]))
                text_message(
                    "warning: %s: pattern %s marks an exit at +%u that is no indirect jump "
                    "or return; a marked line must hold one instruction",
                    code->file->path, routine->pattern->name, routine->exit_offsets[j]);
    }
}

void crosscheck_ranges(const Code *code, const GPtrArray *routines)
{
    g_autoptr(GArray) records = routines->len ? unwind_records(code->file) : NULL;
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        const UnwindRecord *record =
            unwind_find(records, routine->vaddr + routine->exit_offsets[0]);
        if (record && !shape_fits_record(code, record, routine->vaddr, routine->length))
            text_message("warning: %s: pattern %s gives 0x%" PRIx64
                         " and %u bytes, but the unwind record says 0x%" PRIx64 " and %" PRIu64
                         "; see rtldsig learn --help",
                         code->file->path, routine->pattern->name, routine->vaddr, routine->length,
                         record->start, record->size);
    }
}

static bool is_reported(const GPtrArray *routines, uint64_t vaddr)
{
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        if (vaddr - routine->vaddr < routine->length)
            return true;
    }
    return false;
}

void crosscheck_misses(const Code *code, const GPtrArray *routines, GArray *doubts)
{
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        uint64_t call = routine->vaddr + routine->fixup_call_offset;
        if (routine->fixup)
            g_array_append_val(calls, call);
    }
    callers_add_doubts(code, calls, doubts);
    for (guint i = 0; i < doubts->len; i++) {
        uint64_t vaddr = g_array_index(doubts, uint64_t, i);
        if (!is_reported(routines, vaddr))
            text_message("warning: %s: unsure whether the code at 0x%" PRIx64
                         " is a trampoline, so it is not reported",
                         code->file->path, vaddr);
    }
}
