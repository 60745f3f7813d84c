/* The command's side of the QEMU engine. */
#include "arch/guest_abi.h"
#include "engine/engine.h"
#include "engine/probe/protocol.h"
#include "object/dynamic.h"
#include "object/program.h"
#include "object/sysroot.h"
#include "util/install.h"

static const char advice[] =
    "install a QEMU 7.2 to 10 user-mode emulator with plugin support (Debian 12's "
    "qemu-user, or a build with --enable-plugins), or name one with --qemu";

static char *output_of(const char *emulator, const char *option)
{
    char *output = NULL;
    g_spawn_sync(NULL, (char *[]){(char *)emulator, (char *)option, NULL}, NULL,
                 G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL, NULL);
    return output ? output : g_strdup("");
}

static bool find_emulator(Launch *launch, const GuestAbi *abi, const char *chosen, GError **error)
{
    g_autofree char *usual = g_strconcat("qemu-", abi->emulator, NULL);
    g_autofree char *path = g_find_program_in_path(chosen ? chosen : usual);
    if (!path)
        return fail(error, "%s was not found; %s", chosen ? chosen : usual, advice);
    launch_add(launch, path);
    g_autofree char *banner = output_of(path, "--version");
    const char *version = strstr(banner, "version ");
    version = version ? version + strlen("version ") : "unknown";
    launch->version = g_strndup(version, strcspn(version, " \n"));
    return true;
}

/* Left to itself, the guest's linker would go by this machine's ld.so.cache, and mix two libcs. */
static void use_sysroot(Launch *launch, const char *sysroot, const char *interpreter)
{
    g_autofree char *real = realpath(interpreter, NULL);
    g_autofree char *home = g_path_get_dirname(real ? real : interpreter);
    const char *given = g_environ_getenv(launch->environment, "LD_LIBRARY_PATH");
    g_autofree char *path = g_strdup_printf("%s%s%s:%s/lib:%s/usr/lib", given ? given : "",
                                            given && *given ? ":" : "", home, sysroot, sysroot);
    launch->environment = g_environ_setenv(launch->environment, "LD_LIBRARY_PATH", path, TRUE);
    launch_add(launch, "-L");
    launch_add(launch, sysroot);
}

static bool choose_sysroot(Launch *launch, ElfFile *program, const GuestAbi *abi,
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
        use_sysroot(launch, sysroot, interpreter);
    return true;
}

/* These are meant for the program, and would act on the emulator and our plugin as well. */
static void hand_variables_to_guest(Launch *launch)
{
    g_auto(GStrv) all = g_strdupv(launch->environment);
    for (char **entry = all; *entry; entry++) {
        bool for_guest =
            g_str_has_prefix(*entry, "LD_") || g_str_has_prefix(*entry, "DEBUGINFOD_URLS=");
        if (!for_guest || !strchr(*entry, '=') || strchr(*entry, ',')) /* -E splits at commas */
            continue;
        launch_add(launch, "-E");
        launch_add(launch, *entry);
        *strchr(*entry, '=') = '\0';
        launch->environment = g_environ_unsetenv(launch->environment, *entry);
    }
}

static bool add_plugin(Launch *launch, const Target *target, int store_fd, GError **error)
{
    g_autofree char *path = install_find_library(PACKAGE, "qemu-profiler.so");
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, "%s is missing; install rtldsig again", path);
    g_autoptr(GString) command = g_string_new(NULL);
    for (guint i = 0; i < target->words->len && command->len < PROTOCOL_TEXT; i++)
        g_string_append_printf(command, "%s%s", i ? " " : "", (char *)target->words->pdata[i]);
    g_autofree char *word =
        g_base64_encode((guchar *)command->str, MIN(command->len, PROTOCOL_TEXT));
    g_autoptr(GString) option = g_string_new(path);
    g_string_replace(option, ",", ",,", 0);
    g_string_prepend(option, "file=");
    g_string_append_printf(option, ",store=%d,arch=%s,command=%s", store_fd, target->arch, word);
    launch_add(launch, "-plugin");
    launch_add(launch, option->str);
    return true;
}

static bool can_run(const Target *target, GError **error)
{
    const GuestAbi *abi = guest_abi_find(target->arch);
    return (abi && abi->big_endian == target->file->big_endian) ||
           fail(error,
                "%s: profile runs x86, amd64, ppc32 and aarch64 programs, and this one is for %s",
                target->file->path, target->arch && !abi ? target->arch : "another machine");
}

static bool prepare(Launch *launch, const Target *target, const char *executable, int store_fd,
                    GError **error)
{
    const GuestAbi *abi = guest_abi_find(target->arch);
    if (!find_emulator(launch, abi, executable, error) ||
        !choose_sysroot(launch, target->file, abi, sysroot_chosen(), error) ||
        !add_plugin(launch, target, store_fd, error))
        return false;
    hand_variables_to_guest(launch);
    launch_add(launch, "-0");
    launch_add(launch, target->words->pdata[0]);
    launch_add(launch, "--");
    launch_add(launch, target->file->path);
    for (guint i = 1; i < target->words->len; i++)
        launch_add(launch, target->words->pdata[i]);
    return true;
}

static char *follow(const Launch *launch G_GNUC_UNUSED, const Target *target G_GNUC_UNUSED,
                    GError **error)
{
    (void)fail(error, "QEMU does not follow an exec; use --engine valgrind");
    return NULL;
}

static void diagnose(const Launch *launch, bool was_loaded, GError **error)
{
    const char *path = launch->argv->pdata[0];
    g_autofree char *help = output_of(path, "-h");
    if (was_loaded || strstr(help, "-plugin"))
        (void)fail(error, "%s did not start the program; if the cause above is its plugin API, %s",
                   path, advice);
    else
        (void)fail(error, "%s has no plugin support; %s", path, advice);
}

const Engine qemu_engine = {
    .name = "qemu",
    .title = "QEMU",
    .can_run = can_run,
    .prepare = prepare,
    .follow = follow,
    .diagnose = diagnose,
    .way_round_instruction = "try a newer QEMU, with --qemu",
};
