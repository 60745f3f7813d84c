#include "locate/crosscheck.h"

#include "locate/inference.h"
#include "locate/stray_callers.h"
#include "util/warning.h"

#include <inttypes.h>
#include <rtldsig.h>

/* An instruction that the decoder refuses gets the benefit of the doubt. */
static bool can_be_exit(const Code *code, uint64_t vaddr)
{
    Instruction exit;
    return !code_decode(code, vaddr, &exit) || exit.flow == FLOW_INDIRECT_JUMP ||
           exit.flow == FLOW_RETURN;
}

void crosscheck_exits(const Code *code, const GPtrArray *routines, GArray *warnings)
{
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        for (uint32_t j = 0; j < routine->exit_count; j++)
            if (!can_be_exit(code, routine->vaddr + routine->exit_offsets[j]))
                warnings_add(warnings, "bad-exit", routine->vaddr,
                             "%s: pattern %s marks an exit at +%u that is no indirect jump "
                             "or return; a marked line must hold one instruction",
                             code->file->path, routine->pattern->name, routine->exit_offsets[j]);
    }
}

void crosscheck_ranges(const Code *code, const GPtrArray *routines, GArray *warnings)
{
    g_autoptr(GArray) records = routines->len ? unwind_records(code->file) : NULL;
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        const UnwindRecord *record =
            unwind_find(records, routine->vaddr + routine->exit_offsets[0]);
        if (record && !inference_fits_record(code, record, routine->vaddr, routine->length))
            warnings_add(warnings, "wrong-range", routine->vaddr,
                         "%s: pattern %s gives 0x%" PRIx64
                         " and %u bytes, but the unwind record says 0x%" PRIx64 " and %" PRIu64
                         "; learn --at writes a pattern for that range",
                         code->file->path, routine->pattern->name, routine->vaddr, routine->length,
                         record->start, record->size);
    }
}

void crosscheck_misses(const Code *code, const GPtrArray *routines, GArray *suspects,
                       GArray *warnings)
{
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(KnownRoutine));
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        KnownRoutine entry = {routine->vaddr, routine->length,
                              routine->fixup ? routine->vaddr + routine->fixup_call_offset : 0};
        g_array_append_val(known, entry);
    }
    stray_callers_warn(code, known, suspects, warnings);
}
