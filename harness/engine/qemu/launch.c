/* The command's side of the QEMU engine. */
#include "arch/guest_abi.h"
#include "engine/engine.h"
#include "engine/probe/protocol.h"
#include "engine/qemu/emulation.h"
#include "engine/qemu/qemu_api.h"
#include "engine/qemu/tree_notes.h"
#include "object/sysroot.h"
#include "util/install.h"
#include "util/text.h"

#include <sys/stat.h>

static const char getter[] = "rtldsig-get-qemu";

typedef struct {
    char *path, *version;
    enum {
        PLUGINS_UNKNOWN,
        PLUGINS_WORK,
        PLUGINS_LACKING
    } plugins;
} Emulator;

/* Static, since a command makes only one run. */
static struct {
    const GuestAbi *first;
    char **settings;       /* those that all its programs share */
    GHashTable *emulators; /* by GuestAbi */
} run;

static char *output_of(const char *emulator, const char *option)
{
    char *output = NULL;
    g_spawn_sync(NULL, (char *[]){(char *)emulator, (char *)option, NULL}, NULL,
                 G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, NULL, NULL);
    return output ? output : g_strdup("");
}

/* The script lies beside the command, in a build tree too. */
static char *advice_for(const GuestAbi *abi)
{
    g_autofree char *command = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(command ? command : "/");
    g_autofree char *beside = g_build_filename(home, getter, NULL);
    g_autofree char *in_path = g_find_program_in_path(getter);
    g_autofree char *word = text_shell_word(in_path ? getter : beside);
    return g_strdup_printf("name a QEMU that can load plugins with --qemu, or get one with: %s %s",
                           word, abi->arch);
}

/* One that the user has fetched comes before the system's. */
static char *find_usual(const char *name)
{
    g_autofree char *fetched =
        g_build_filename(g_get_user_cache_dir(), PACKAGE, "qemu", name, NULL);
    char *path = g_find_program_in_path(fetched);
    return path ? path : g_find_program_in_path(name);
}

static Emulator *find_emulator(const GuestAbi *abi, const char *chosen, GError **error)
{
    Emulator *emulator = g_hash_table_lookup(run.emulators, abi);
    if (emulator)
        return emulator;
    g_autofree char *usual = g_strconcat("qemu-", abi->emulator, NULL);
    char *path = chosen ? g_find_program_in_path(chosen) : find_usual(usual);
    if (!path) {
        g_autofree char *advice = advice_for(abi);
        (void)fail(error, "%s was not found; %s", chosen ? chosen : usual, advice);
        return NULL;
    }
    g_autofree char *banner = output_of(path, "--version");
    const char *number = strstr(banner, "version ");
    number = number ? number + strlen("version ") : "unknown";
    emulator = g_new(Emulator, 1);
    *emulator = (Emulator){path, g_strndup(number, strcspn(number, " \n")), PLUGINS_UNKNOWN};
    g_hash_table_insert(run.emulators, (void *)abi, emulator);
    return emulator;
}

static bool check_plugins(Emulator *emulator, const GuestAbi *abi, GError **error)
{
    if (emulator->plugins == PLUGINS_UNKNOWN) {
        g_autofree char *help = output_of(emulator->path, "-h");
        emulator->plugins = strstr(help, "-plugin") ? PLUGINS_WORK : PLUGINS_LACKING;
    }
    if (emulator->plugins == PLUGINS_WORK)
        return true;
    g_autofree char *advice = advice_for(abi);
    return fail(error, "%s has no plugin support; %s", emulator->path, advice);
}

/* NULL, with the error, if the program's linker is missing. */
static char **settings_for(const Target *target, const Emulator *emulator, const char *root,
                           GError **error)
{
    g_auto(GStrv) settings = g_strdupv(run.settings);
    g_autoptr(GError) missing = NULL;
    if (!emulation_choose_tree(&settings, target->file, root, &missing)) {
        (void)fail(error,
                   "%s; name a sysroot that has it with --sysroot, or install one (on Debian: %s)",
                   missing->message, guest_abi_find(target->arch)->debian_libc);
        return NULL;
    }
    emulation_set(&settings, KEY_EMULATOR, emulator->path);
    emulation_set(&settings, KEY_ARCH, target->arch);
    if (g_ascii_isdigit(*emulator->version) &&
        strverscmp(emulator->version, QEMU_FIRST_WITH_USER_DATA) >= 0)
        emulation_set(&settings, KEY_API, G_STRINGIFY(QEMU_API_WITH_USER_DATA));
    return g_steal_pointer(&settings);
}

static bool can_run(const Target *target, GError **error)
{
    const GuestAbi *abi = guest_abi_find(target->arch);
    return (abi && abi->big_endian == target->file->big_endian) ||
           fail(error,
                "%s: profile runs amd64, x86, aarch64, arm, ppc32, ppc64le and riscv64 programs, "
                "and this one is for %s",
                target->file->path, target->arch && !abi ? target->arch : "another machine");
}

static bool prepare(Launch *launch, const Target *target, const char *executable, GError **error)
{
    g_autofree char *plugin = install_find_library(PACKAGE, "qemu-profiler.so");
    if (!g_file_test(plugin, G_FILE_TEST_EXISTS))
        return fail(error, "%s is missing; install rtldsig again", plugin);
    g_autofree char *store = g_strdup_printf("%d", launch->store_fd);
    g_autofree char *lease = g_strdup_printf("%" G_GUINT64_FORMAT, launch->lease);
    run.first = guest_abi_find(target->arch);
    run.emulators = g_hash_table_new(NULL, NULL);
    emulation_set(&run.settings, KEY_PLUGIN, plugin);
    emulation_set(&run.settings, KEY_STORE, store);
    emulation_set(&run.settings, KEY_LEASE, lease);
    g_autofree char *notes = g_strdup_printf("%d", tree_notes_create());
    emulation_set(&run.settings, KEY_TREE_NOTES, notes);
    emulation_set(&run.settings, KEY_FIRST_ARCH, target->arch);

    const Emulator *emulator = find_emulator(run.first, executable, error);
    g_auto(GStrv) settings =
        emulator ? settings_for(target, emulator, sysroot_chosen(), error) : NULL;
    if (!settings)
        return false;
    emulation_set_name(&settings, target->given_words[0]);
    emulation_command(settings, target->file->path, target->words, launch->argv,
                      &launch->environment);
    return true;
}

static char *as_shell_words(char **words, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(text, "%s ", quoted);
    }
    return text->len < PROTOCOL_TEXT || fail(error, "the paths of QEMU and the tree are too long")
               ? g_strdup(text->str)
               : NULL;
}

/*
 * Returns the settings for the QEMU that an exec is to start. Checks that QEMU first: after the
 * exec there is no way back, and if it failed to start, the program would be lost.
 */
static char *follow(const Target *target, GError **error)
{
    if (!can_run(target, error))
        return NULL;
    const char *path = target->file->path;
    g_autofree char *in_tree = sysroot_inner_path(sysroot_chosen(), path);
    bool is_ours = !in_tree && emulation_is_native(target->file);
    struct stat status;
    if (is_ours && stat(path, &status) == 0 && status.st_mode & (S_ISUID | S_ISGID)) {
        (void)fail(error, "under QEMU it would not gain its rights");
        return NULL;
    }
    const GuestAbi *abi = guest_abi_find(target->arch);
    Emulator *emulator = find_emulator(abi, NULL, error);
    if (!emulator || (abi != run.first && !check_plugins(emulator, abi, error)))
        return NULL;
    bool is_trees = in_tree || (!is_ours && abi == run.first);
    g_auto(GStrv) settings =
        settings_for(target, emulator, is_trees ? sysroot_chosen() : NULL, error);
    return settings ? as_shell_words(settings, error) : NULL;
}

static void diagnose(bool was_loaded, GError **error)
{
    Emulator *emulator = find_emulator(run.first, NULL, NULL);
    g_autofree char *advice = advice_for(run.first);
    if (was_loaded || check_plugins(emulator, run.first, error))
        (void)fail(error,
                   "%s did not start the program. If the cause above is its plugin API, use a "
                   "release from " QEMU_RELEASES ": %s",
                   emulator->path, advice);
}

static const char *version(void)
{
    return find_emulator(run.first, NULL, NULL)->version;
}

const Engine qemu_engine = {
    .name = "qemu",
    .title = "QEMU",
    .can_run = can_run,
    .prepare = prepare,
    .follow = follow,
    .version = version,
    .diagnose = diagnose,
    .way_round_instruction = "try a newer QEMU with --qemu, or another processor with QEMU_CPU",
};
