#include "engine/qemu/exec.h"

#include "engine/probe/channel.h"
#include "engine/probe/process.h"
#include "engine/qemu/emulation.h"
#include "engine/qemu/guest.h"
#include "engine/qemu/tree.h"
#include "object/program.h"
#include "object/sysroot.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct {
    char *path;       /* as the program gave it */
    char *located;    /* the file that it means, in the tree or on this machine */
    ElfFile *file;    /* after any "#!" line; NULL if it is not for us to start */
    int descriptor;   /* of that file */
    GPtrArray *words; /* from argv[0] */
    char **environment;
} Exec;

static char **own_settings;
static __thread char *left_to_kernel; /* the program of the exec under way, if it is foreign */

/* Not sigprocmask, which hides the two signals that glibc keeps for itself. */
static uint64_t set_signal_mask(uint64_t mask)
{
    uint64_t before = 0;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &before, sizeof mask);
    return before;
}

void exec_start(char **settings)
{
    own_settings = settings;
    const char *mask = g_environ_getenv(settings, KEY_SIGNAL_MASK);
    if (mask)
        set_signal_mask(g_ascii_strtoull(mask, NULL, 16));
}

static void exec_clear(Exec *exec)
{
    g_free(exec->path);
    g_free(exec->located);
    g_clear_pointer(&exec->file, elf_file_free);
    g_clear_pointer(&exec->words, g_ptr_array_unref);
    g_strfreev(exec->environment);
    if (exec->descriptor >= 0)
        close(exec->descriptor);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exec, exec_clear)

/* Names the file as the kernel does for a script's interpreter, with no need of `directory`. */
static char *path_from(int directory, const char *path)
{
    if (*path == '/' || directory == AT_FDCWD)
        return g_strdup(path);
    return g_strdup_printf("/dev/fd/%d%s%s", directory, *path ? "/" : "", path);
}

/* False if the call is sure to fail. */
static bool read_path(Exec *exec, ExecCall call)
{
    g_autofree char *path = guest_read_string(call.path);
    g_autofree char *by_pid = g_strdup_printf("/proc/%d/exe", getpid());
    if (!path || (!*path && !(call.flags & AT_EMPTY_PATH)))
        return false;
    if (g_str_equal(path, "/proc/self/exe") || g_str_equal(path, by_pid)) {
        g_free(path);
        path = g_strdup(g_environ_getenv(own_settings, KEY_PROGRAM));
    }
    g_autofree char *located = tree_locate(
        call.directory, path, call.flags & AT_SYMLINK_NOFOLLOW ? LINKS_KEEP_LAST : LINKS_FOLLOW);
    exec->path = path_from(call.directory, path);
    exec->located = located ? path_from(call.directory, located) : NULL;
    return located;
}

/*
 * Whether the kernel would refuse the call even though the file is sound: for an unknown flag, a
 * link that must not be followed, or a script behind a descriptor that the exec would close.
 */
static bool is_misnamed(const Exec *exec, ExecCall call, bool is_script)
{
    if (call.flags & ~(unsigned)(AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW))
        return true;
    if (call.flags == AT_SYMLINK_NOFOLLOW && g_file_test(exec->located, G_FILE_TEST_IS_SYMLINK))
        return true;
    return is_script && call.directory != AT_FDCWD && g_str_has_prefix(exec->path, "/dev/fd/") &&
           fcntl(call.directory, F_GETFD) & FD_CLOEXEC;
}

static bool is_executable(const char *path)
{
    return faccessat(AT_FDCWD, path, X_OK, AT_EACCESS) == 0;
}

static void open_program(Exec *exec, ExecCall call)
{
    char **words = guest_read_strings(call.words);
    exec->environment = guest_read_strings(call.environment);
    exec->words = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; word && *word; word++)
        g_ptr_array_add(exec->words, *word);
    g_free(words);
    if (!words || !exec->environment)
        return;
    if (!exec->words->len)
        g_ptr_array_add(exec->words, g_strdup(""));
    guint given = exec->words->len;
    g_autoptr(ElfFile) file = program_open(exec->located, exec->words, NULL);
    bool is_script = exec->words->len > given;
    if (!file || !is_executable(file->path) || is_misnamed(exec, call, is_script) ||
        (file->header.e_type != ET_EXEC && file->header.e_type != ET_DYN) ||
        (exec->descriptor = open(file->path, O_RDONLY | O_CLOEXEC)) < 0)
        return;
    if (is_script) { /* its $0 is the path that the program gave */
        g_free(exec->words->pdata[exec->words->len - given]);
        exec->words->pdata[exec->words->len - given] = g_strdup(exec->path);
    }
    exec->file = g_steal_pointer(&file);
}

/* A path by which the new QEMU can open the file. /dev/fd/3 will not do if the exec closes 3. */
static char *lasting_path(const Exec *exec)
{
    const char *path = exec->file->path;
    if (!g_str_has_prefix(path, "/proc/") && !g_str_has_prefix(path, "/dev/fd/"))
        return g_strdup(path);
    char *real = realpath(path, NULL);
    if (real)
        return real;
    fcntl(exec->descriptor, F_SETFD, 0);
    return g_strdup_printf("/proc/self/fd/%d", exec->descriptor);
}

/*
 * Replaces this QEMU with a new one, or returns an errno.
 *
 * A signal that this QEMU has caught, but not yet given to the program, would be lost in the exec.
 * So we block all signals, and the new plugin puts the mask back. QEMU may hold such a signal
 * already. It then has every signal blocked, even the one that glibc keeps for pthread_cancel and
 * never lets a program block. In that case we give up with EINTR: QEMU delivers the signal, and
 * then makes the program's execve again.
 */
static int start_emulator(Exec *exec, char ***settings)
{
    const uint64_t glibc_cancel_signal = UINT64_C(1) << 31;
    uint64_t mask = set_signal_mask(UINT64_MAX);
    g_autofree char *mask_text = g_strdup_printf("%" PRIx64, mask);
    emulation_set(settings, KEY_SIGNAL_MASK, mask_text);
    emulation_set_name(settings, exec->path);
    g_autofree char *program = lasting_path(exec);
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    emulation_command(*settings, program, exec->words, argv, &exec->environment);
    g_ptr_array_add(argv, NULL);
    errno = EINTR;
    if (!(mask & glibc_cancel_signal))
        execve(argv->pdata[0], (char **)argv->pdata, exec->environment);
    int error = errno;
    set_signal_mask(mask);
    return error;
}

/* This process closed the store long ago, but the command has it open under the same number. */
static int start_counted(Exec *exec, uint64_t lease, const char *answer)
{
    g_auto(GStrv) settings = NULL;
    if (!g_shell_parse_argv(answer, NULL, &settings, NULL))
        return EINVAL;
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%s", channel_store()->command,
                                            g_environ_getenv(settings, KEY_STORE));
    /* With a /proc of the program's own, that would be some other process's file. */
    g_autofree char *name = g_file_read_link(path, NULL);
    if (!name || !g_str_has_prefix(name, "/memfd:" STORE_NAME))
        return name ? ESRCH : errno;
    int store = open(path, O_RDWR);
    if (store < 0)
        return errno;
    g_autofree char *offset = g_strdup_printf("%" PRIu64, lease);
    emulation_set(&settings, KEY_LEASE, offset);
    g_autofree char *number = g_strdup_printf("%d", store);
    emulation_set(&settings, KEY_STORE, number);
    int error = start_emulator(exec, &settings);
    close(store);
    return error;
}

static void tell_command(Exec *exec)
{
    char how[PROTOCOL_TEXT];
    uint64_t lease = process_before_exec(NULL, exec->path, exec->descriptor, how);
    if (lease)
        process_exec_not_followed(exec->file ? start_counted(exec, lease, how) : ENOEXEC);
}

static bool is_for_this_emulator(const ElfFile *file)
{
    g_autoptr(ElfFile) running = elf_file_open(g_environ_getenv(own_settings, KEY_PROGRAM), NULL);
    return running && running->header.e_machine == file->header.e_machine &&
           running->word_size == file->word_size && running->big_endian == file->big_endian;
}

/* A program that is not to be counted must still run, as it would on the board. */
static void start_uncounted(Exec *exec)
{
    g_autofree char *in_tree = sysroot_inner_path(sysroot_chosen(), exec->file->path);
    if ((!in_tree && emulation_is_native(exec->file)) || !is_for_this_emulator(exec->file))
        return;
    g_auto(GStrv) settings = g_strdupv(own_settings);
    emulation_set(&settings, KEY_STORE, NULL);
    if (emulation_choose_tree(&settings, exec->file, sysroot_chosen(), NULL))
        start_emulator(exec, &settings);
}

void exec_before(ExecCall call, bool is_counted)
{
    g_auto(Exec) exec = {.descriptor = -1};
    g_clear_pointer(&left_to_kernel, g_free);
    if (!read_path(&exec, call) || !is_executable(exec.located))
        return;
    open_program(&exec, call);
    if (is_counted)
        tell_command(&exec);
    if (!exec.file)
        return;
    start_uncounted(&exec);
    if (!emulation_is_native(exec.file))
        left_to_kernel = g_strdup(exec.path);
}

void exec_failed(int error)
{
    process_exec_failed(0);
    if (left_to_kernel && (error == ENOEXEC || error == ENOENT))
        channel_say(
            ASK_WARN,
            "the exec of %s failed: a foreign program needs its linker in the tree, and one "
            "for another machine needs --trace-children=yes and a QEMU with plugins",
            left_to_kernel);
}
