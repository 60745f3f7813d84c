#include "locate/scan.h"

#include "locate/addresses.h"
#include "locate/inference.h"
#include "locate/slots.h"
#include "object/dynamic.h"
#include "object/symbols.h"

bool routine_is_inferred(const struct rtldsig_routine *routine)
{
    return routine->inferred;
}

/*
 * A mapped event can name only one active resolver. Choose one that no match starts at, if there is
 * such a one, so that the module warns of it.
 */
static uint64_t least_known_resolver(const Session *session, const GArray *active)
{
    uint64_t address = 0;
    for (guint i = 0; active && i < active->len; i++) {
        address = addresses_at(active, i);
        const struct rtldsig_routine *routine =
            session->api->routine_containing(session->context, address);
        if (!routine || routine->address != address)
            break;
    }
    return address;
}

/* `code` is NULL for a machine that has no table. Returns an rtldsig_status, or -1. */
static int match_and_infer(Session *session, ElfFile *file, const Code *code, const GArray *active,
                           GError **error)
{
    Role role = dynamic_role(file);
    MappedEvent event = {
        role == ROLE_LINKER ? RTLDSIG_INTERPRETER_YES : RTLDSIG_INTERPRETER_UNKNOWN,
        RTLDSIG_MAPPING_ALWAYS_SCAN, .active_resolver = least_known_resolver(session, active)};
    int status = session_send(session, file, &event, error);
    if (status < 0)
        return status;
    if (role == ROLE_MUSL && status != RTLDSIG_FOUND)
        return RTLDSIG_NO_LAZY_BINDING;
    bool may_hold_routines = role != ROLE_LIBRARY || status != RTLDSIG_NOT_A_LINKER;
    if (session->options.no_infer || !may_hold_routines || !code)
        return status;
    g_autoptr(Inference) inference = inference_run(code);
    event.inference = inference;
    event.active_resolver = least_known_resolver(session, active);
    return session_send(session, file, &event, error);
}

/* An instruction that the decoder refuses gets the benefit of the doubt. */
static bool can_be_exit(const Code *code, uint64_t vaddr)
{
    Instruction exit;
    return !code_decode(code, vaddr, &exit) || exit.flow == FLOW_INDIRECT_JUMP ||
           exit.flow == FLOW_RETURN;
}

/*
 * Warns of a pattern whose exit is no indirect jump or return. The module has no decoder to tell.
 */
static void check_exits(const Code *code, const struct rtldsig_routine *routine, GArray *warnings)
{
    for (uint32_t i = 0; i < routine->exit_count; i++)
        if (!can_be_exit(code, routine->vaddr + routine->exit_offsets[i]))
            warnings_add(warnings, "bad-exit", routine->vaddr,
                         "%s: pattern %s marks an exit at +%u that is no indirect jump "
                         "or return; a marked line must hold one instruction",
                         code->file->path, routine->pattern->name, routine->exit_offsets[i]);
}

static Scan *scan_file(Session *session, ElfFile *file, GArray *active, GError **error)
{
    if (!elf_file_check_has_code(file, error))
        return NULL;
    const char *arch = session_arch(session, file);
    g_autoptr(Code) code = code_new(file, arch);
    session->omits_warnings = true;
    int status = match_and_infer(session, file, code, active, error);
    session->omits_warnings = false;
    if (status < 0) {
        session_unmap(session, file);
        return NULL;
    }
    Scan *scan = g_new(Scan, 1);
    *scan = (Scan){session,
                   file,
                   arch,
                   status,
                   session_routines(session, file),
                   warnings_new(),
                   active ? g_array_ref(active) : NULL};
    for (guint i = 0; code && i < scan->routines->len; i++)
        check_exits(code, scan->routines->pdata[i], scan->warnings);
    session_append_warnings(session, file, status == RTLDSIG_UNRECOGNISED, scan->warnings);
    return scan;
}

Scan *scan_object(Session *session, ElfFile *file, GError **error)
{
    return scan_file(session, file, NULL, error);
}

Scan *scan_space(Session *session, const Space *space, GError **error)
{
    g_autoptr(GArray) active = slots_active_resolvers(space, session_arch(session, space->linker));
    /* Had the process gone by now, its slots would look empty and no routine active. */
    if (!space_check_alive(space, error))
        return NULL;
    for (guint i = 0; i < space->objects->len; i++)
        if (space->objects->pdata[i] != space->linker)
            session_map(session, space->objects->pdata[i], RTLDSIG_INTERPRETER_NO, 0, NULL);
    return scan_file(session, space->linker, active, error);
}

void scan_free(Scan *scan)
{
    g_ptr_array_unref(scan->routines);
    g_array_unref(scan->warnings);
    if (scan->active)
        g_array_unref(scan->active);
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
        add_symbol(
            symbols,
            routine_lookup_name(architecture_find(scan->arch), pattern->symbol, pattern->kind),
            fixup, record && record->start == fixup ? record->size : 0);
    }
    return symbols;
}
