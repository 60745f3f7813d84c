#include "locate/candidate.h"

#include "locate/dataflow.h"

#include <inttypes.h>

/* glibc names a variant after the way it saves vector registers. The first that fits is used. */
static const char *variant_suffix(const Code *code, const Candidate *routine,
                                  const Instruction *exit)
{
    static const char *const variants[][2] = {
        {"cpuid", ""}, /* one routine that chooses for itself */
        {"xsavec", "_xsavec"}, {"fxsave", "_fxsave"}, {"xsave", "_xsave"},
        {"%zmm", "_avx512"},   {"%ymm", "_avx"},      {"%xmm", "_sse"}};
    if (code->file->header.e_machine == EM_386)
        return exit->flow == FLOW_RETURN ? "" : "_shstk";
    for (size_t i = 0; code->file->header.e_machine == EM_X86_64 && i < G_N_ELEMENTS(variants); i++)
        if (listing_mentions(code, routine->lines, variants[i][0]))
            return variants[i][1];
    return "";
}

static char *guess_symbol(const Code *code, const Candidate *routine, const Instruction *exit)
{
    if (routine->is_profile && code->file->header.e_machine == EM_PPC)
        return g_strdup("_dl_prof_resolve");
    return g_strconcat(routine->is_profile ? "_dl_runtime_profile" : "_dl_runtime_resolve",
                       variant_suffix(code, routine, exit), NULL);
}

static uint64_t first_call(const GArray *lines)
{
    for (guint i = 0; i < lines->len; i++) {
        const Instruction *instruction = &g_array_index(lines, Line, i).instruction;
        if (instruction->flow == FLOW_CALL || instruction->flow == FLOW_INDIRECT_CALL)
            return instruction->address;
    }
    return 0;
}

/*
 * Indirect jumps and x86's `ret $N` are exits, and so is a plain return if `proven` is its address.
 * Returns the first, or NULL. Beside such a return, another could be either kind, so that fails
 * too.
 */
static const Instruction *mark_exits(GArray *lines, uint64_t proven)
{
    const Instruction *first = NULL;
    bool has_plain_exit = false, has_other_return = false;
    for (guint i = 0; i < lines->len; i++) {
        Line *line = &g_array_index(lines, Line, i);
        const Instruction *instruction = &line->instruction;
        if (instruction->flow == FLOW_INDIRECT_JUMP || instruction->pops_arguments)
            line->is_exit = true;
        else if (proven && instruction->address == proven)
            line->is_exit = has_plain_exit = true;
        else if (instruction->flow == FLOW_RETURN)
            has_other_return = true;
        if (line->is_exit && !first)
            first = instruction;
    }
    return has_plain_exit && has_other_return ? NULL : first;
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

Candidate *candidate_new(const Code *code, const char *symbol, uint64_t vaddr, uint64_t size,
                         const char *means, GError **error)
{
    g_autoptr(GArray) lines = listing_read(code, vaddr, size, error);
    if (!lines)
        return NULL;
    Behaviour behaviour = {0};
    const Convention *convention = convention_find(code->arch);
    if (convention)
        behaviour = dataflow_follow(code->decoder, convention,
                                    g_array_index(lines, Line, 0).instruction.bytes,
                                    listing_size(lines), vaddr);
    const Instruction *exit = mark_exits(lines, behaviour.exit_address);
    if (!exit) {
        explain_no_exit(code, symbol ? symbol : "the code", lines, error);
        return NULL;
    }
    Candidate *routine = g_new0(Candidate, 1);
    routine->is_profile = symbol ? strstr(symbol, "prof") != NULL : behaviour.passes_return_address;
    routine->means = means;
    routine->vaddr = vaddr;
    routine->size = listing_size(lines);
    routine->fixup_call = behaviour.call_address ? behaviour.call_address : first_call(lines);
    routine->lines = g_steal_pointer(&lines);
    routine->symbol = symbol ? g_strdup(symbol) : guess_symbol(code, routine, exit);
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

const char *candidate_fixup_name(const char *arch, const char *symbol, bool is_profile)
{
    if (g_str_has_prefix(arch, "mips") && g_str_equal(symbol, "_dl_runtime_resolve"))
        return "__dl_runtime_resolve";
    return is_profile ? "_dl_profile_fixup" : "_dl_fixup";
}
