#include "engine/qemu/emulation.h"

#include "engine/probe/protocol.h"
#include "object/program.h"

#include <link.h>

void emulation_set(char ***settings, const char *key, const char *value)
{
    *settings =
        value ? g_environ_setenv(*settings, key, value, TRUE) : g_environ_unsetenv(*settings, key);
}

void emulation_set_name(char ***settings, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    emulation_set(settings, KEY_NAME, name);
}

bool emulation_is_native(const ElfFile *program)
{
    extern const ElfW(Ehdr) own_header __asm__("__ehdr_start")
        __attribute__((visibility("hidden")));
    unsigned machine = program->header.e_machine;
    return machine == own_header.e_machine ||
           (machine == EM_386 && own_header.e_machine == EM_X86_64);
}

bool emulation_choose_tree(char ***settings, ElfFile *program, const char *root, GError **error)
{
    g_autofree char *used = NULL, *home = NULL;
    if (elf_file_segment(program, PT_INTERP)) {
        g_autofree char *linker = program_find_interpreter(program, root, &used, error);
        if (!linker)
            return false;
        g_autofree char *real = realpath(linker, NULL);
        home = g_path_get_dirname(real ? real : linker);
        root = used;
    }
    bool has_tree = root && !g_str_equal(root, "/");
    emulation_set(settings, KEY_ROOT, has_tree ? root : NULL);
    emulation_set(settings, KEY_LIBRARIES, has_tree ? home : NULL);
    return true;
}

static void add_option(GPtrArray *argv, const char *option, const char *value)
{
    g_ptr_array_add(argv, g_strdup(option));
    g_ptr_array_add(argv, g_strdup(value));
}

static void append_escaped(GString *option, const char *text)
{
    for (; *text; text++) {
        g_string_append_c(option, *text);
        if (*text == ',')
            g_string_append_c(option, ',');
    }
}

static void add_plugin(GPtrArray *argv, char **given, const char *program, const GPtrArray *words)
{
    g_autoptr(GString) command = g_string_new(NULL);
    for (guint i = 0; i < words->len && command->len < PROTOCOL_TEXT; i++)
        g_string_append_printf(command, "%s%s", i ? " " : "", (char *)words->pdata[i]);
    g_auto(GStrv) settings = g_strdupv(given);
    g_autofree char *real = realpath(program, NULL);
    emulation_set(&settings, KEY_PROGRAM, real ? real : program);
    emulation_set(&settings, KEY_COMMAND, g_string_truncate(command, PROTOCOL_TEXT)->str);

    g_autoptr(GString) option = g_string_new("file=");
    append_escaped(option, g_environ_getenv(settings, KEY_PLUGIN));
    for (char **setting = settings; *setting; setting++)
        append_escaped(g_string_append_c(option, ','), *setting);
    add_option(argv, "-plugin", option->str);
}

/*
 * LD_PRELOAD and its like would act on QEMU and the plugin too, so they reach the program through
 * QEMU's -E. So do QEMU_CPU and its like after an exec to another machine, which they do not suit.
 */
static void hand_variables_to_guest(GPtrArray *argv, char ***environment, bool is_first_machine)
{
    g_auto(GStrv) all = g_strdupv(*environment);
    for (char **entry = all; *entry; entry++) {
        bool for_guest = g_str_has_prefix(*entry, "LD_") ||
                         g_str_has_prefix(*entry, "DEBUGINFOD_URLS=") ||
                         (!is_first_machine && g_str_has_prefix(*entry, "QEMU_"));
        if (!for_guest || !strchr(*entry, '=') || strchr(*entry, ',')) /* -E splits at commas */
            continue;
        add_option(argv, "-E", *entry);
        *strchr(*entry, '=') = '\0';
        emulation_set(environment, *entry, NULL);
    }
}

void emulation_command(char **settings, const char *program, const GPtrArray *words,
                       GPtrArray *argv, char ***environment)
{
    const char *root = g_environ_getenv(settings, KEY_ROOT);
    const char *api = g_environ_getenv(settings, KEY_API);
    g_ptr_array_add(argv, g_strdup(g_environ_getenv(settings, KEY_EMULATOR)));
    if (root)
        add_option(argv, "-L", root);
    add_plugin(argv, settings, program, words);
    hand_variables_to_guest(argv, environment,
                            g_str_equal(g_environ_getenv(settings, KEY_ARCH),
                                        g_environ_getenv(settings, KEY_FIRST_ARCH)));
    if (api) {
        emulation_set(environment, API_VARIABLE, api);
        add_option(argv, "-U", API_VARIABLE);
    }
    add_option(argv, "-0", words->pdata[0]);
    add_option(argv, "--", program);
    for (guint i = 1; i < words->len; i++)
        g_ptr_array_add(argv, g_strdup(words->pdata[i]));
}
