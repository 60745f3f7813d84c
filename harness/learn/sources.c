#include "learn/sources.h"

#include "locate/addresses.h"
#include "locate/inference.h"
#include "locate/slots.h"

#include <inttypes.h>

static bool names_routine(const Symbol *symbol)
{
    return symbol->type != STT_OBJECT && routine_name_is_known(symbol->name);
}

static bool is_listed(const GPtrArray *found, uint64_t vaddr)
{
    for (guint i = 0; i < found->len; i++)
        if (((Candidate *)found->pdata[i])->range.vaddr == vaddr)
            return true;
    return false;
}

static GPtrArray *find_by_symbols(Learner *learner)
{
    const Names *names = learner->names;
    const char *evidence = learner->code->file->header.e_type == ET_REL
                               ? "its symbol and relocations"
                           : symbols_debug_file(names->symbols) ? "its symbol in the debug file"
                                                                : "its symbol";
    GPtrArray *found = candidate_array_new();
    for (guint i = 0; i < names->list->len; i++) {
        const Symbol *symbol = &g_array_index(names->list, Symbol, i);
        if (!names_routine(symbol) || is_listed(found, symbol->vaddr))
            continue;
        g_autoptr(GError) error = NULL;
        Candidate *routine = candidate_new(learner->code, symbol->name,
                                           (Range){symbol->vaddr, symbol->size}, evidence, &error);
        if (routine)
            g_ptr_array_add(found, routine);
        else
            warnings_add(learner->warnings, "no-exit", symbol->vaddr, "%s, so it gets no pattern",
                         error->message);
    }
    candidate_array_sort(found);
    return found;
}

/* The module checks what inference found, as it does in a scan. */
static bool warn_of_misses(Learner *learner, const Inference *inference, GError **error)
{
    g_autoptr(Session) session = learner_new_empty_session(learner, error);
    ElfFile *file = learner->code->file;
    MappedEvent event = {RTLDSIG_INTERPRETER_NO, RTLDSIG_MAPPING_ALWAYS_SCAN,
                         .inference = inference};
    if (!session || session_send(session, file, &event, error) < 0)
        return false;
    session_append_warnings(session, file, false, learner->warnings);
    return true;
}

GPtrArray *sources_find_in_file(Learner *learner, GError **error)
{
    const Code *code = learner->code;
    g_autoptr(GPtrArray) named = find_by_symbols(learner);
    if (named->len)
        return g_steal_pointer(&named);
    if (!code->architecture->convention) {
        (void)fail(error,
                   "%s: no symbol names a trampoline, and there is no shape search for %s; use its "
                   "debug file, its libc.a, or --at with the address that scan -vv gives",
                   code->file->path, code->architecture->name);
        return NULL;
    }
    g_autoptr(Inference) inference = inference_run(code);
    if (!warn_of_misses(learner, inference, error))
        return NULL;
    if (inference->routines->len)
        return g_ptr_array_ref(inference->routines);
    (void)fail_with(error, EXIT_NOT_FOUND, "%s: no trampoline found, by symbol or by shape",
                    code->file->path);
    return NULL;
}

static bool add_at(Learner *learner, GPtrArray *found, const char *symbol, Range range,
                   const char *evidence, GError **error)
{
    const Code *code = learner->code;
    g_autoptr(GArray) records = unwind_records(code->file);
    const UnwindRecord *record = unwind_find(records, range.vaddr);
    Range recorded = record ? code_record_range(code, record) : (Range){0};
    if (record && !range.size)
        range.size = range_end(recorded) - range.vaddr;
    Candidate *routine = candidate_new(code, symbol, range, evidence, error);
    if (!routine)
        return false;
    if (record && (range.vaddr != recorded.vaddr || range.size != recorded.size))
        warnings_add(learner->warnings, "wrong-range", range.vaddr,
                     "%s: the unwind record there says 0x%" PRIx64 " and %" PRIu64 " bytes",
                     code->file->path, recorded.vaddr, recorded.size);
    g_ptr_array_add(found, routine);
    return true;
}

GPtrArray *sources_find_at(Learner *learner, Range range, GError **error)
{
    const char *name = NULL;
    for (guint i = 0; i < learner->names->list->len; i++) {
        const Symbol *symbol = &g_array_index(learner->names->list, Symbol, i);
        if (symbol->vaddr == range.vaddr && names_routine(symbol))
            name = symbol->name;
    }
    g_autoptr(GPtrArray) found = candidate_array_new();
    return add_at(learner, found, name, range, "the address given with --at", error)
               ? g_steal_pointer(&found)
               : NULL;
}

GPtrArray *sources_find_in_process(Learner *learner, const Space *space, GError **error)
{
    const Code *code = learner->code;
    g_autoptr(GArray) addresses = slots_active_resolvers(space, code->architecture->name);
    g_autoptr(GPtrArray) found = candidate_array_new();
    for (guint i = 0; i < addresses->len; i++)
        if (!add_at(learner, found, NULL, (Range){addresses_at(addresses, i) - code->file->bias, 0},
                    "the GOT slot that the linker filled in", error))
            return NULL;
    if (found->len)
        return g_steal_pointer(&found);
    (void)fail_with(error, EXIT_NOT_FOUND,
                    "%s: no slot names a trampoline: it binds everything at start", space->name);
    return NULL;
}
