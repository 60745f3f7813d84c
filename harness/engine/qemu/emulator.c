#include "engine/qemu/emulator.h"

#include "arch/guest_abi.h"
#include "object/dynamic.h"
#include "object/program.h"
#include "util/child.h"
#include "util/install.h"

static const char advice[] =
    "install a QEMU 7.2 to 10 user-mode emulator with plugin support (Debian 12's "
    "qemu-user, or a build with --enable-plugins), or name one with --qemu";

static void add(Emulator *emulator, const char *word)
{
    g_ptr_array_add(emulator->argv, g_strdup(word));
}

static bool find_emulator(Emulator *emulator, const GuestAbi *abi, const char *chosen,
                          GError **error)
{
    g_autofree char *usual = g_strconcat("qemu-", abi->emulator, NULL);
    emulator->path = g_find_program_in_path(chosen ? chosen : usual);
    add(emulator, emulator->path);
    return emulator->path || fail(error, "%s was not found; %s", chosen ? chosen : usual, advice);
}

/* Left to itself, the guest's linker would go by this machine's ld.so.cache, and mix two libcs. */
static void use_sysroot(Emulator *emulator, const char *sysroot, const char *interpreter)
{
    g_autofree char *real = realpath(interpreter, NULL);
    g_autofree char *home = g_path_get_dirname(real ? real : interpreter);
    const char *given = g_environ_getenv(emulator->environment, "LD_LIBRARY_PATH");
    g_autofree char *path = g_strdup_printf("%s%s%s:%s/lib:%s/usr/lib", given ? given : "",
                                            given && *given ? ":" : "", home, sysroot, sysroot);
    emulator->environment = g_environ_setenv(emulator->environment, "LD_LIBRARY_PATH", path, TRUE);
    add(emulator, "-L");
    add(emulator, sysroot);
}

static bool choose_sysroot(Emulator *emulator, ElfFile *program, const GuestAbi *abi,
                           const char *chosen, GError **error)
{
    if (!elf_file_segment(program, PT_INTERP))
        return true;
    g_autofree char *sysroot = NULL;
    g_autoptr(GError) missing = NULL;
    g_autofree char *interpreter = program_find_interpreter(program, chosen, &sysroot, &missing);
    if (!interpreter)
        return fail(error,
                    "%s; name a sysroot that has it with --sysroot, or install one (on Debian: %s)",
                    missing->message, abi->debian_libc);
    if (sysroot)
        use_sysroot(emulator, sysroot, interpreter);
    return true;
}

/* These are meant for the program, and would act on the emulator and our plugin as well. */
static void hand_variables_to_guest(Emulator *emulator)
{
    g_auto(GStrv) all = g_strdupv(emulator->environment);
    for (char **entry = all; *entry; entry++) {
        bool for_guest =
            g_str_has_prefix(*entry, "LD_") || g_str_has_prefix(*entry, "DEBUGINFOD_URLS=");
        if (!for_guest || !strchr(*entry, '=') || strchr(*entry, ',')) /* -E splits at commas */
            continue;
        add(emulator, "-E");
        add(emulator, *entry);
        *strchr(*entry, '=') = '\0';
        emulator->environment = g_environ_unsetenv(emulator->environment, *entry);
    }
}

static bool add_plugin(Emulator *emulator, const Settings *settings, GError **error)
{
    g_autofree char *path = install_find_library(PACKAGE, "qemu-profiler.so");
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, "%s is missing; install rtldsig again", path);
    g_autofree char *word = settings_encode(settings);
    g_autoptr(GString) option = g_string_new(path);
    g_string_replace(option, ",", ",,", 0);
    g_string_prepend(option, "file=");
    g_string_append_printf(option, ",settings=%s", word);
    add(emulator, "-plugin");
    add(emulator, option->str);
    return true;
}

static bool prepare(Emulator *emulator, const Session *session, char **command, const char *qemu,
                    const char *sysroot, Settings *settings, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (char **word = command; *word; word++)
        g_ptr_array_add(words, g_strdup(*word));
    g_autofree char *path = child_find_program(command[0], error);
    g_autoptr(ElfFile) program = path ? program_open(path, words, error) : NULL;
    if (!program)
        return false;
    settings->arch = session_arch(session, program);
    const GuestAbi *abi = guest_abi_find(settings->arch);
    if (!abi || abi->big_endian != program->big_endian)
        return fail(
            error,
            "%s: profile runs x86, amd64, ppc32 and aarch64 programs, and this one is for %s",
            program->path, settings->arch && !abi ? settings->arch : "another machine");
    if (!find_emulator(emulator, abi, qemu, error) ||
        !choose_sysroot(emulator, program, abi, sysroot, error) ||
        !add_plugin(emulator, settings, error))
        return false;
    hand_variables_to_guest(emulator);
    add(emulator, "-0");
    add(emulator, words->pdata[0]);
    add(emulator, "--");
    add(emulator, program->path);
    for (guint i = 1; i < words->len; i++)
        add(emulator, words->pdata[i]);
    add(emulator, NULL);
    return true;
}

Emulator *emulator_prepare(const Session *session, char **command, const char *qemu,
                           const char *sysroot, Settings *settings, GError **error)
{
    g_autoptr(Emulator) emulator = g_new0(Emulator, 1);
    emulator->argv = g_ptr_array_new_with_free_func(g_free);
    emulator->environment = g_strdupv(child_environment());
    return prepare(emulator, session, command, qemu, sysroot, settings, error)
               ? g_steal_pointer(&emulator)
               : NULL;
}

void emulator_free(Emulator *emulator)
{
    g_strfreev(emulator->environment);
    g_ptr_array_unref(emulator->argv);
    g_free(emulator->path);
    g_free(emulator);
}

void emulator_diagnose(const Emulator *emulator, GError **error)
{
    g_autofree char *help = NULL;
    g_spawn_sync(NULL, (char *[]){emulator->path, "-h", NULL}, NULL, G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, &help, NULL, NULL, NULL);
    if (help && strstr(help, "-plugin"))
        (void)fail(error, "%s did not start the profiler; if the cause above is its plugin API, %s",
                   emulator->path, advice);
    else
        (void)fail(error, "%s has no plugin support; %s", emulator->path, advice);
}
