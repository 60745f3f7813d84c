#include "cli/native.h"

#include "arch/guest_abi.h"
#include "object/dynamic.h"
#include "object/program.h"
#include "object/sysroot.h"
#include "util/child.h"
#include "util/text.h"

/* A processor also runs the 32-bit machine that it grew from. */
static bool runs_here(const ElfFile *program)
{
    static const struct {
        unsigned wide, narrow;
    } pairs[] = {{EM_X86_64, EM_386}, {EM_AARCH64, EM_ARM}, {EM_PPC64, EM_PPC}, {EM_S390, EM_S390}};
    g_autoptr(ElfFile) self = elf_file_open("/proc/self/exe", NULL);
    if (!self)
        return true;
    unsigned ours = self->header.e_machine, theirs = program->header.e_machine;
    bool known = ours == theirs && self->word_size == program->word_size;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        known |= (ours == pairs[i].wide && theirs == pairs[i].narrow) ||
                 (ours == pairs[i].narrow && theirs == pairs[i].wide);
    return known && self->big_endian == program->big_endian;
}

static bool refuse_foreign(const Session *session, const ElfFile *program, const char *word,
                           const char *command, GError **error)
{
    const char *arch = session_arch(session, program);
    g_autofree char *machine =
        arch ? g_strdup(arch) : g_strdup_printf("ELF machine %u", program->header.e_machine);
    g_autofree char *name = text_shell_word(word);
    g_autofree char *root = sysroot_chosen() ? text_shell_word(sysroot_chosen()) : NULL;
    g_autofree char *advice =
        guest_abi_find(arch)
            ? g_strdup_printf("to run it under QEMU, use: rtldsig profile %s%s%s-- %s",
                              root ? "--sysroot " : "", root ? root : "", root ? " " : "", name)
            : g_strdup("rtldsig profile does not emulate it either, but QEMU alone may run it");
    return fail_with(error, EXIT_CANNOT_RUN,
                     "%s is a program for %s, and %s runs only this machine's own; %s",
                     program->path, machine, command, advice);
}

/* The user's own directories come first, then the linker's, then the tree's usual ones. */
static char *tree_library_path(const char *root, const char *linker)
{
    g_autofree char *inner = sysroot_inner_path(root, linker);
    g_autofree char *real = sysroot_resolve(root, inner ? inner : linker);
    g_autofree char *home = g_path_get_dirname(real);
    g_autofree char *multiarch = g_path_get_basename(home);
    const char *given = g_environ_getenv(child_environment(), "LD_LIBRARY_PATH");
    GString *path = g_string_new(given);
    g_string_append_printf(path, "%s%s", path->len ? ":" : "", home);
    g_autofree char *beside =
        g_build_filename(strchr(multiarch, '-') ? "/usr/lib" : "/usr", multiarch, NULL);
    const char *usual[] = {beside, "/lib", "/usr/lib"};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        g_autofree char *directory = sysroot_resolve(root, usual[i]);
        g_string_append_printf(path, ":%s", directory);
    }
    return g_string_free(path, FALSE);
}

/* The kernel would load this machine's linker, so the tree's is run, and given the program. */
static bool use_tree(Native *native, ElfFile *program, GPtrArray *words, GError **error)
{
    g_autofree char *root = NULL;
    char *linker = program_find_interpreter(program, sysroot_chosen(), &root, error);
    if (!linker)
        return false;
    g_free(native->path);
    native->path = linker;
    native->library_path = tree_library_path(root, linker);
    g_ptr_array_remove_index(words, 0);
    const char *start[] = {linker, "--library-path", native->library_path, program->path};
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
        g_ptr_array_insert(words, (int)i, g_strdup(start[i]));
    return true;
}

Native *native_find(const Session *session, const Options *options, const char *command,
                    GError **error)
{
    g_autoptr(Native) native = g_new0(Native, 1);
    const char *word = options->operands[0];
    g_autofree char *located = sysroot_locate_program(word);
    native->path = child_find_program(located, error);
    if (!native->path)
        return NULL;
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < options->operand_count; i++)
        g_ptr_array_add(words, g_strdup(options->operands[i]));
    /* What we cannot read, the kernel may still be able to run. */
    g_autoptr(ElfFile) program = program_open(native->path, words, NULL);
    if (program && !runs_here(program) && !refuse_foreign(session, program, word, command, error))
        return NULL;
    native->program = program ? g_strdup(program->path) : NULL;
    if (program && sysroot_chosen() && dynamic_interpreter(program)) {
        if (!use_tree(native, program, words, error))
            return NULL;
        g_ptr_array_add(words, NULL);
        native->argv = g_strdupv((char **)words->pdata);
    } else {
        native->argv = g_strdupv(options->operands);
        g_free(native->argv[0]);
        native->argv[0] = g_steal_pointer(&located);
    }
    return g_steal_pointer(&native);
}

void native_free(Native *native)
{
    g_free(native->path);
    g_strfreev(native->argv);
    g_free(native->program);
    g_free(native->library_path);
    g_free(native);
}
