#include "object/program.h"

#include "object/dynamic.h"
#include "object/linker_name.h"
#include "object/sysroot.h"
#include "util/input.h"

#include <glob.h>

/* Both as in Linux. */
enum {
    MAX_SCRIPT_DEPTH = 5,
    MAX_SCRIPT_LINE = 256
};

/* Returns the interpreter and its optional argument, or NULL if this is no script. */
static char **read_shebang(GBytes *contents)
{
    size_t size;
    const char *text = g_bytes_get_data(contents, &size);
    if (size < 2 || memcmp(text, "#!", 2) != 0)
        return NULL;
    g_autofree char *line = g_strndup(text + 2, MIN(size, MAX_SCRIPT_LINE) - 2);
    line[strcspn(line, "\n")] = '\0';
    char **words = g_strsplit_set(g_strstrip(line), " \t", 2);
    if (words[0] && words[1])
        g_strstrip(words[1]);
    return words;
}

static void rewrite_command(GPtrArray *command, const char *script, char **shebang)
{
    g_ptr_array_remove_index(command, 0);
    g_ptr_array_insert(command, 0, g_strdup(script));
    for (int i = 0; shebang[i]; i++)
        g_ptr_array_insert(command, i, g_strdup(shebang[i]));
}

ElfFile *program_open(const char *path, GPtrArray *command, GError **error)
{
    g_autofree char *current = sysroot_locate(path);
    for (int depth = 0; depth <= MAX_SCRIPT_DEPTH; depth++) {
        g_autoptr(GBytes) contents = input_map(current, error);
        g_auto(GStrv) shebang = contents ? read_shebang(contents) : NULL;
        if (!shebang) {
            ElfFile *file = contents ? elf_file_from_bytes(current, contents, error) : NULL;
            if (!file && depth > 0)
                g_prefix_error(error, "%s: its interpreter ", path);
            return file;
        }
        if (!shebang[0]) {
            (void)fail(error, "%s: the #! line names no interpreter", current);
            return NULL;
        }
        if (command)
            rewrite_command(command, current, shebang);
        g_free(current);
        current = sysroot_locate(shebang[0]);
    }
    (void)fail(error, "%s: too many levels of #! interpreters", path);
    return NULL;
}

/* Names such as /lib/ld.so.1 are shared between architectures. */
static bool suits(const ElfFile *program, const char *interpreter)
{
    g_autoptr(ElfFile) file = elf_file_open(interpreter, NULL);
    return file && file->header.e_machine == program->header.e_machine &&
           file->word_size == program->word_size && file->big_endian == program->big_endian;
}

static char *find_cross_sysroot(const ElfFile *program, const char *interpreter)
{
    glob_t roots = {0};
    char *found = NULL;
    glob("/usr/*-linux-gnu*", 0, NULL, &roots);
    for (size_t i = 0; i < roots.gl_pathc && !found; i++) {
        g_autofree char *path = sysroot_resolve(roots.gl_pathv[i], interpreter);
        if (suits(program, path))
            found = g_strdup(roots.gl_pathv[i]);
    }
    globfree(&roots);
    return found;
}

/* The name stays as the program has it, unless this machine would follow its links elsewhere. */
static char *path_in_tree(const char *root, const char *path)
{
    g_autofree char *plain = g_build_filename(root, path, NULL);
    g_autofree char *resolved = sysroot_resolve(root, path);
    g_autofree char *real = realpath(plain, NULL);
    return g_strcmp0(real, resolved) == 0 ? g_steal_pointer(&plain) : g_steal_pointer(&resolved);
}

char *program_find_interpreter(ElfFile *program, const char *sysroot, char **sysroot_used,
                               GError **error)
{
    const char *interpreter = dynamic_interpreter(program);
    *sysroot_used = NULL;
    if (!interpreter) {
        (void)fail(error, "%s: damaged ELF file: cannot read its interpreter's path",
                   program->path);
        return NULL;
    }
    if (!sysroot && suits(program, interpreter))
        return g_strdup(interpreter);
    *sysroot_used =
        sysroot ? g_canonicalize_filename(sysroot, NULL) : find_cross_sysroot(program, interpreter);
    g_autofree char *path = *sysroot_used ? path_in_tree(*sysroot_used, interpreter) : NULL;
    if (path && suits(program, path))
        return g_steal_pointer(&path);
    (void)fail(error, "%s: its interpreter %s is missing, or is not a linker for this machine",
               program->path, path ? path : interpreter);
    return NULL;
}

/* A tree may hold linkers for several machines, and its shell tells which is its own. */
static char *find_default_in_tree(const char *root, GError **error)
{
    g_autofree char *shell = sysroot_resolve(root, "/bin/sh");
    g_autoptr(ElfFile) file = elf_file_open(shell, NULL);
    if (file && dynamic_role(file) == ROLE_PROGRAM)
        return g_steal_pointer(&shell);
    static const char *const homes[] = {"/lib64", "/lib", "/usr/lib64", "/usr/lib"};
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        g_autofree char *home = sysroot_resolve(root, homes[i]);
        g_autoptr(GDir) entries = g_dir_open(home, 0, NULL);
        for (const char *name; entries && (name = g_dir_read_name(entries));)
            if (linker_name_matches(name))
                return g_build_filename(home, name, NULL);
    }
    (void)fail(error, "%s: has no /bin/sh, and no linker in /lib; name a file", root);
    return NULL;
}

ElfFile *program_open_linker(const char *path, GError **error)
{
    const char *root = sysroot_chosen();
    g_autofree char *start = path   ? g_strdup(path)
                             : root ? find_default_in_tree(root, error)
                                    : g_strdup("/proc/self/exe");
    g_autoptr(ElfFile) file = start ? program_open(start, NULL, error) : NULL;
    if (!file || dynamic_role(file) != ROLE_PROGRAM)
        return g_steal_pointer(&file);
    g_autofree char *root_used = NULL;
    g_autofree char *interpreter = program_find_interpreter(file, root, &root_used, error);
    ElfFile *linker = interpreter ? elf_file_open(interpreter, error) : NULL;
    if (linker)
        linker->is_interpreter = true;
    return linker;
}
