#include "learn/learner.h"

Learner *learner_new(Session *session, ElfFile *file, GError **error)
{
    if (!elf_file_check_has_code(file, error))
        return NULL;
    Code *code = code_new(file, session_arch(session, file));
    if (!code) {
        (void)fail(error,
                   "%s: ELF machine %u is not supported; adding-a-release.md says how to add it",
                   file->path, file->header.e_machine);
        return NULL;
    }
    Learner *learner = g_new(Learner, 1);
    *learner = (Learner){session, code, names_new(file), warnings_new(),
                         g_ptr_array_new_with_free_func(g_free)};
    return learner;
}

void learner_free(Learner *learner)
{
    code_free(learner->code);
    names_free(learner->names);
    g_array_unref(learner->warnings);
    g_ptr_array_unref(learner->descriptions);
    g_free(learner);
}

Session *learner_new_empty_session(const Learner *learner, GError **error)
{
    SessionOptions options = learner->session->options;
    options.pattern_files = NULL;
    options.no_builtin = options.no_infer = true;
    options.show_counters = NULL;
    return session_new(&options, error);
}
