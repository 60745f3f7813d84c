#include "locate/candidate.h"

#include "locate/behaviour.h"
#include "locate/dispatch.h"

#include <inttypes.h>

static uint64_t first_call(const GArray *lines)
{
    for (guint i = 0; i < lines->len; i++)
        if (instruction_is_call(listing_at(lines, i)))
            return listing_at(lines, i)->address;
    return 0;
}

/*
 * Marks the exits: indirect jumps, x86's `ret $N`, and the plain return at `proven`, which was seen
 * to enter the target. False if there is no exit. Also false if that plain return is one of
 * several, since we cannot tell whether the others enter the target or go back to the caller.
 */
static bool mark_exits(GArray *lines, uint64_t proven)
{
    bool has_exit = false, has_plain_exit = false, has_other_return = false;
    for (guint i = 0; i < lines->len; i++) {
        Line *line = &g_array_index(lines, Line, i);
        const Instruction *instruction = &line->instruction;
        if (instruction->flow == FLOW_INDIRECT_JUMP || instruction->pops_arguments)
            line->is_exit = true;
        else if (proven && instruction->address == proven)
            line->is_exit = has_plain_exit = true;
        else if (instruction->flow == FLOW_RETURN)
            has_other_return = true;
        has_exit |= line->is_exit;
    }
    return has_exit && !(has_plain_exit && has_other_return);
}

static void explain_no_exit(const Code *code, const char *what, const GArray *lines, GError **error)
{
    const Line *line = &g_array_index(lines, Line, 0), *end = line + lines->len;
    uint64_t vaddr = line->instruction.address;
    while (line < end && !line->is_data)
        line++;
    if (line == end)
        (void)fail(error, "%s: %s at 0x%" PRIx64 " has no exit jump, or returns in several ways",
                   code->file->path, what, vaddr);
    else
        (void)fail(error,
                   "%s: %s at 0x%" PRIx64 " has no exit jump before 0x%" PRIx64
                   ", where decoding stops",
                   code->file->path, what, vaddr, line->instruction.address);
}

Candidate *candidate_new(const Code *code, const char *symbol, Range range, const char *evidence,
                         GError **error)
{
    g_autoptr(GArray) lines = listing_read(code, range.vaddr, range.size, error);
    if (!lines)
        return NULL;
    range.size = listing_size(lines);
    Behaviour behaviour = {0};
    if (code->architecture->convention)
        behaviour = behaviour_of(code, range);
    bool is_profile = symbol ? strstr(symbol, "prof") != NULL : behaviour.is_profile;
    enum rtldsig_routine_kind kind = is_profile ? RTLDSIG_KIND_PROFILE : RTLDSIG_KIND_RESOLVE;
    if (!mark_exits(lines, behaviour.exit_address)) {
        if (is_profile || !dispatch_is_stub(code, lines)) {
            explain_no_exit(code, symbol ? symbol : "the code", lines, error);
            return NULL;
        }
        kind = RTLDSIG_KIND_DISPATCH;
    }
    Candidate *routine = g_new(Candidate, 1);
    *routine = (Candidate){
        .symbol =
            symbol ? g_strdup(symbol) : routine_name_guess(code, lines, kind, behaviour.entry),
        .kind = kind,
        .evidence = evidence,
        .range = range,
        .fixup_call = behaviour.call_address ? behaviour.call_address : first_call(lines),
        .lines = g_array_ref(lines),
    };
    return routine;
}

void candidate_free(Candidate *routine)
{
    g_array_unref(routine->lines);
    g_free(routine->symbol);
    g_free(routine);
}

GPtrArray *candidate_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
}

static int compare_addresses(const void *left, const void *right)
{
    const Candidate *a = *(Candidate *const *)left, *b = *(Candidate *const *)right;
    return (a->range.vaddr > b->range.vaddr) - (a->range.vaddr < b->range.vaddr);
}

void candidate_array_sort(GPtrArray *routines)
{
    g_ptr_array_sort(routines, compare_addresses);
}
