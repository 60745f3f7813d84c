#include "learn/sources.h"

#include "locate/inference.h"
#include "locate/stray_callers.h"
#include "object/unwind.h"
#include "util/text.h"
#include "util/warning.h"

#include <inttypes.h>

static bool names_trampoline(const Symbol *symbol)
{
    static const char *const prefixes[] = {
        "_dl_runtime_resolve", "_dl_runtime_pltresolve", "_dl_runtime_profile", "_dl_prof_resolve",
        "_dl_profile_resolve", "_dl_linux_resolve",      "_rtld_bind_start"};
    for (size_t i = 0; symbol->type != STT_OBJECT && i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(symbol->name, prefixes[i]))
            return true;
    return false;
}

static int compare_located(const void *a, const void *b)
{
    uint64_t vaddr_a = (*(Candidate *const *)a)->vaddr, vaddr_b = (*(Candidate *const *)b)->vaddr;
    return (vaddr_a > vaddr_b) - (vaddr_a < vaddr_b);
}

static bool is_listed(const GPtrArray *found, uint64_t vaddr)
{
    for (guint i = 0; i < found->len; i++)
        if (((Candidate *)found->pdata[i])->vaddr == vaddr)
            return true;
    return false;
}

static GPtrArray *locate_by_symbols(const Code *code, const Names *names)
{
    const char *means = code->file->header.e_type == ET_REL  ? "its symbol and relocations"
                        : symbols_debug_file(names->symbols) ? "its symbol in the debug file"
                                                             : "its symbol";
    GPtrArray *found = candidate_array_new();
    for (guint i = 0; i < names->list->len; i++) {
        const Symbol *symbol = &g_array_index(names->list, Symbol, i);
        if (!names_trampoline(symbol) || is_listed(found, symbol->vaddr))
            continue;
        g_autoptr(GError) error = NULL;
        Candidate *routine =
            candidate_new(code, symbol->name, symbol->vaddr, symbol->size, means, &error);
        if (routine)
            g_ptr_array_add(found, routine);
        else
            text_message("%s, so it gets no pattern", error->message);
    }
    g_ptr_array_sort(found, compare_located);
    return found;
}

static void tell_doubts(const Code *code, const GPtrArray *found, GArray *suspects)
{
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(KnownRoutine));
    for (guint i = 0; i < found->len; i++) {
        const Candidate *routine = found->pdata[i];
        KnownRoutine entry = {routine->vaddr, routine->size, routine->fixup_call};
        g_array_append_val(known, entry);
    }
    g_autoptr(GArray) warnings = warnings_new();
    stray_callers_warn(code, known, suspects, warnings);
    for (guint i = 0; i < warnings->len; i++)
        text_message("warning: %s", g_array_index(warnings, Warning, i).message);
}

GPtrArray *locate_in_file(const Code *code, const Names *names, GError **error)
{
    const char *path = code->file->path;
    GPtrArray *found = locate_by_symbols(code, names);
    if (found->len)
        return found;
    g_ptr_array_unref(found);
    if (!inference_is_known(code->arch)) {
        (void)fail(error,
                   "%s: no symbol names a trampoline, and there is no shape search for %s; use its "
                   "debug file, its libc.a or --at",
                   path, code->arch);
        return NULL;
    }
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    found = inference_search(code, suspects);
    tell_doubts(code, found, suspects);
    if (found->len)
        return found;
    g_ptr_array_unref(found);
    (void)fail_with(error, EXIT_NOT_FOUND, "%s: no trampoline found, by symbol or by shape", path);
    return NULL;
}

static bool add_at(GPtrArray *found, const Code *code, const char *symbol, uint64_t vaddr,
                   uint64_t size, const char *means, GError **error)
{
    g_autoptr(GArray) records = unwind_records(code->file);
    const UnwindRecord *record = unwind_find(records, vaddr);
    if (record && !size && inference_record_reaches_end(code))
        size = record->start + record->size - vaddr;
    Candidate *routine = candidate_new(code, symbol, vaddr, size, means, error);
    if (!routine)
        return false;
    if (record && !inference_fits_record(code, record, vaddr, routine->size))
        text_message("warning: %s: the unwind record there says 0x%" PRIx64 " and %" PRIu64
                     " bytes",
                     code->file->path, record->start, record->size);
    g_ptr_array_add(found, routine);
    return true;
}

GPtrArray *locate_at(const Code *code, const Names *names, uint64_t vaddr, uint64_t size,
                     GError **error)
{
    const char *name = NULL;
    for (guint i = 0; i < names->list->len; i++) {
        const Symbol *symbol = &g_array_index(names->list, Symbol, i);
        if (symbol->vaddr == vaddr && names_trampoline(symbol))
            name = symbol->name;
    }
    g_autoptr(GPtrArray) found = candidate_array_new();
    return add_at(found, code, name, vaddr, size, "the address given with --at", error)
               ? g_steal_pointer(&found)
               : NULL;
}

GPtrArray *locate_in_process(const Code *code, const Space *space, GError **error)
{
    g_autoptr(GArray) addresses = space_active_resolvers(space);
    g_autoptr(GPtrArray) found = candidate_array_new();
    for (guint i = 0; i < addresses->len; i++)
        if (!add_at(found, code, NULL, g_array_index(addresses, uint64_t, i) - code->file->bias, 0,
                    "the GOT slot that the linker filled in", error))
            return NULL;
    if (found->len)
        return g_steal_pointer(&found);
    (void)fail_with(error, EXIT_NOT_FOUND,
                    "%s: no slot names a trampoline: it binds everything at start", space->name);
    return NULL;
}
