#include "locate/scan.h"

#include "learn/writer.h"
#include "locate/crosscheck.h"
#include "locate/inference.h"
#include "object/dynamic.h"
#include "object/unwind.h"

/* The name of the "file" that inferred patterns come from. No path can be empty. */
static const char inferred_origin[] = "";

bool routine_is_inferred(const struct rtldsig_routine *routine)
{
    return g_str_equal(routine->pattern->origin, inferred_origin);
}

/* A match that covers only part of a routine is wrong, and the longer pattern will displace it. */
static bool is_covered(const Session *session, const Code *code, const Candidate *routine)
{
    const struct rtldsig_routine *match =
        session->api->routine_containing(session->context, code->file->bias + routine->vaddr);
    return match && match->vaddr + match->length >= routine->vaddr + routine->size;
}

static bool hand_over(Session *session, const Code *code, const Candidate *routine)
{
    g_autofree char *name = writer_pattern_name(code, routine, "inferred");
    g_autoptr(GString) text = g_string_new(NULL);
    writer_append_pattern(text, code, routine, &(PatternStyle){.name = name});
    return session_add_patterns(session, inferred_origin, text, NULL) > 0;
}

/* Gives the module a pattern for each routine that it missed, and returns whether there was one. */
static bool infer(Session *session, const Code *code, GArray *suspects)
{
    g_autoptr(GPtrArray) found = inference_search(code, suspects);
    bool added = false;
    for (guint i = 0; i < found->len; i++) {
        const Candidate *routine = found->pdata[i];
        if (is_covered(session, code, routine))
            continue;
        if (hand_over(session, code, routine))
            added = true;
        else
            g_array_append_val(suspects, routine->vaddr);
    }
    return added;
}

static int match_and_infer(Session *session, const Code *code, GArray *suspects, GError **error)
{
    ElfFile *file = code->file;
    Role role = dynamic_role(file);
    enum rtldsig_interpreter interpreter =
        role == ROLE_LINKER ? RTLDSIG_INTERPRETER_YES : RTLDSIG_INTERPRETER_UNKNOWN;
    int status = session_map(session, file, interpreter, RTLDSIG_MAPPING_ALWAYS_SCAN, error);
    if (status < 0)
        return status;
    if (role == ROLE_MUSL && status != RTLDSIG_FOUND)
        return RTLDSIG_NO_LAZY_BINDING;
    bool may_hold_routines = role != ROLE_LIBRARY || status != RTLDSIG_NOT_A_LINKER;
    if (!session->options.no_infer && may_hold_routines && inference_is_known(code->arch) &&
        infer(session, code, suspects))
        return session_map(session, file, interpreter, RTLDSIG_MAPPING_ALWAYS_SCAN, error);
    return status;
}

static void warn_of_miss(const Scan *scan)
{
    const char *path = scan->file->path;
    unsigned resolvers = 0;
    for (guint i = 0; i < scan->routines->len; i++) {
        const struct rtldsig_routine *routine = scan->routines->pdata[i];
        resolvers += routine->pattern->kind == RTLDSIG_KIND_RESOLVE;
    }
    if (scan->status == RTLDSIG_FOUND && !resolvers)
        warnings_add(scan->warnings, "no-resolver", 0,
                     "%s: only profile routines were found, and no resolver", path);
    if (scan->status != RTLDSIG_UNRECOGNISED)
        return;
    if (!scan->arch)
        warnings_add(scan->warnings, "unrecognised", 0,
                     "%s: unrecognised: ELF machine %u is not supported", path,
                     scan->file->header.e_machine);
    else
        warnings_add(scan->warnings, "unrecognised", 0,
                     "%s: unrecognised: no pattern matches%s; see scan -vv, and rtldsig "
                     "learn --help",
                     path,
                     scan->session->options.no_infer  ? ""
                     : inference_is_known(scan->arch) ? ", and inference is sure of nothing"
                                                      : ", and this machine has no inference");
}

Scan *scan_object(Session *session, ElfFile *file, GError **error)
{
    if (!elf_file_check_has_code(file, error))
        return NULL;
    const char *arch = session_arch(session, file);
    g_autoptr(Decoder) decoder = decoder_new(arch);
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Code code = {file, arch, decoder};
    /* Inference sends the object a second time, which would repeat the log. */
    session->logged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int status = match_and_infer(session, &code, suspects, error);
    g_clear_pointer(&session->logged, g_hash_table_unref);
    if (status < 0) {
        session_unmap(session, file);
        return NULL;
    }
    Scan *scan = g_new(Scan, 1);
    *scan = (Scan){session, file, arch, status, session_routines(session, file), warnings_new()};
    if (decoder)
        crosscheck_exits(&code, scan->routines, scan->warnings);
    if (decoder && !session->options.no_infer) {
        crosscheck_ranges(&code, scan->routines, scan->warnings);
        crosscheck_misses(&code, scan->routines, suspects, scan->warnings);
    }
    warn_of_miss(scan);
    return scan;
}

void scan_free(Scan *scan)
{
    g_ptr_array_unref(scan->routines);
    g_array_unref(scan->warnings);
    g_free(scan);
}

bool scan_require_found(const Scan *scan, GError **error)
{
    return scan->status == RTLDSIG_FOUND ||
           fail_with(error, EXIT_NOT_FOUND, "%s: no trampoline: %s", scan->file->path,
                     scan->session->api->result_text((int)scan->status));
}

static void add_symbol(GArray *symbols, const char *name, uint64_t vaddr, uint64_t size)
{
    for (guint i = 0; i < symbols->len; i++)
        if (g_array_index(symbols, Symbol, i).vaddr == vaddr)
            return;
    Symbol symbol = {name, vaddr, size, STT_FUNC, STB_LOCAL};
    g_array_append_val(symbols, symbol);
}

GArray *scan_symbols(const Scan *scan)
{
    GArray *symbols = g_array_new(FALSE, FALSE, sizeof(Symbol));
    g_autoptr(GArray) records = unwind_records(scan->file);
    for (guint i = 0; i < scan->routines->len; i++) {
        const struct rtldsig_routine *routine = scan->routines->pdata[i];
        const struct rtldsig_pattern *pattern = routine->pattern;
        add_symbol(symbols, pattern->symbol, routine->vaddr, routine->length);
        if (!routine->fixup)
            continue;
        uint64_t fixup = routine->fixup - scan->file->bias;
        const UnwindRecord *record = unwind_find(records, fixup);
        add_symbol(symbols,
                   candidate_fixup_name(scan->arch, pattern->symbol,
                                        pattern->kind == RTLDSIG_KIND_PROFILE),
                   fixup, record && record->start == fixup ? record->size : 0);
    }
    return symbols;
}
