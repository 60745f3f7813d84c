#include "learn/located.h"

#include "learn/values.h"

#include <inttypes.h>

/* glibc names a variant after the way it saves vector registers. The first that fits is used. */
static const char *variant_suffix(const Code *code, const Located *routine, const Instruction *exit)
{
    static const char *const variants[][2] = {
        {"cpuid", ""}, /* one routine that chooses for itself */
        {"xsavec", "_xsavec"}, {"fxsave", "_fxsave"}, {"xsave", "_xsave"},
        {"%zmm", "_avx512"},   {"%ymm", "_avx"},      {"%xmm", "_sse"}};
    if (code->file->header.e_machine == EM_386)
        return exit->pops_arguments ? "" : "_shstk";
    for (size_t i = 0; code->file->header.e_machine == EM_X86_64 && i < G_N_ELEMENTS(variants); i++)
        if (listing_mentions(code, routine->lines, variants[i][0]))
            return variants[i][1];
    return "";
}

static char *guess_symbol(const Code *code, const Located *routine, const Instruction *exit)
{
    if (routine->is_profile && code->file->header.e_machine == EM_PPC)
        return g_strdup("_dl_prof_resolve");
    return g_strconcat(routine->is_profile ? "_dl_runtime_profile" : "_dl_runtime_resolve",
                       variant_suffix(code, routine, exit), NULL);
}

static bool is_call(const Instruction *instruction)
{
    return instruction->flow == FLOW_CALL || instruction->flow == FLOW_INDIRECT_CALL;
}

static const Instruction *find_first(const GArray *lines, bool (*wanted)(const Instruction *))
{
    for (guint i = 0; i < lines->len; i++)
        if (wanted(&g_array_index(lines, Line, i).instruction))
            return &g_array_index(lines, Line, i).instruction;
    return NULL;
}

Located *located_new(const Code *code, const char *symbol, uint64_t vaddr, uint64_t size,
                     const char *means, GError **error)
{
    g_autoptr(GArray) lines = listing_read(code, vaddr, size, error);
    if (!lines)
        return NULL;
    const Instruction *exit = find_first(lines, is_exit), *call = find_first(lines, is_call);
    if (!exit) {
        (void)fail(error, "%s: %s at 0x%" PRIx64 " has no exit jump", code->file->path,
                   symbol ? symbol : "the code", vaddr);
        return NULL;
    }
    Behaviour behaviour = {0};
    const Convention *convention = convention_find(code->arch);
    if (convention)
        behaviour = values_follow(code->decoder, convention,
                                  g_array_index(lines, Line, 0).instruction.bytes,
                                  listing_size(lines), vaddr);
    Located *routine = g_new0(Located, 1);
    routine->is_profile = symbol ? strstr(symbol, "prof") != NULL : behaviour.passes_return_address;
    routine->means = means;
    routine->vaddr = vaddr;
    routine->size = listing_size(lines);
    routine->fixup_call = behaviour.call_address || !call ? behaviour.call_address : call->address;
    routine->lines = g_steal_pointer(&lines);
    routine->symbol = symbol ? g_strdup(symbol) : guess_symbol(code, routine, exit);
    return routine;
}

void located_free(Located *routine)
{
    g_array_unref(routine->lines);
    g_free(routine->symbol);
    g_free(routine);
}

GPtrArray *located_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)located_free);
}

const char *located_fixup_name(const char *arch, const char *symbol, bool is_profile)
{
    if (g_str_has_prefix(arch, "mips") && g_str_equal(symbol, "_dl_runtime_resolve"))
        return "__dl_runtime_resolve";
    return is_profile ? "_dl_profile_fixup" : "_dl_fixup";
}
