#include "engine/valgrind/process.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"
#include "engine/valgrind/limits.h"

struct ProcessOptions process_options = {.store = -1};

static HChar tool_directory[VKI_PATH_MAX];
static enum {
    LOG_PASSED,
    LOG_SOUGHT,
    LOG_KEPT
} log_state;
static UWord log_fd;
static bool has_ended;

#define DESCRIPTORS "/proc/self/fd/"

static const HChar *descriptor_path(HChar buffer[static 32], Int fd)
{
    VG_(sprintf)(buffer, DESCRIPTORS "%d", fd);
    return buffer;
}

/*
 * The first that we hear from the core. The tool is run with no launcher, and finds the core's
 * preloaded library beside itself, so nothing depends on the Valgrind that is installed, and the
 * program gets no variable of Valgrind's but LD_PRELOAD.
 */
WRAPPED(HChar *, vgPlain_getenv, (const HChar *name))
{
    if (!VG_STREQ(name, "VALGRIND_LIB") && !VG_STREQ(name, "VALGRIND_LAUNCHER"))
        return __real_vgPlain_getenv(name);
    if (!tool_directory[0]) {
        limits_prepare();
        if (VG_(readlink)("/proc/self/exe", tool_directory, sizeof tool_directory - 1) > 0)
            *VG_(strrchr)(tool_directory, '/') = '\0';
    }
    return tool_directory;
}

/* The command reads symbols, once for all processes. The core's reading is most of its start-up. */
WRAPPED(ULong, vgPlain_di_notify_mmap, (void))
{
    return 0;
}

/* The core turns execveat into execve. These two mend it for AT_FDCWD, and for a file with no name.
 */
static bool is_in_execveat;

WRAPPED(Bool, vgModuleLocal_fd_allowed, (Int fd, const HChar *call, ThreadId thread, Bool is_new))
{
    is_in_execveat = VG_STREQ(call, "execveat");
    return (is_in_execveat && fd == VKI_AT_FDCWD) ||
           __real_vgModuleLocal_fd_allowed(fd, call, thread, is_new);
}

WRAPPED(Bool, vgPlain_resolve_filename, (Int fd, const HChar **path))
{
    static HChar link[32];
    struct vg_stat status;
    if (is_in_execveat && fd == VKI_AT_FDCWD)
        *path = ".";
    else if (is_in_execveat && VG_(fstat)(fd, &status) == 0 && !status.nlink)
        *path = descriptor_path(link, fd);
    else
        return __real_vgPlain_resolve_filename(fd, path);
    return True;
}

static void keep_log(const HChar *text, SizeT size)
{
    ProcessHeader *process = channel_process();
    for (SizeT i = 0; i < size && process->log_size < sizeof process->log; i++)
        process->log[process->log_size++] = text[i];
}

#define SYSCALL_PARAMETERS                                                                         \
    (UWord number, UWord a1, UWord a2, UWord a3, UWord a4, UWord a5, UWord a6, UWord a7, UWord a8)

/* The system calls that the core makes for itself. */
WRAPPED(SysRes, vgPlain_do_syscall, SYSCALL_PARAMETERS)
{
    if (number == __NR_write && log_state == LOG_SOUGHT) {
        log_fd = a1;
        return (SysRes){._val = a3};
    }
    if (number == __NR_write && log_state == LOG_KEPT && a1 == log_fd) {
        keep_log((const HChar *)a2, a3);
        return (SysRes){._val = a3};
    }
    if (number == __NR_execve && log_state == LOG_KEPT)
        return (SysRes){._isError = True,
                        ._val = -process_exec((const HChar *)a1, (HChar **)a2, (HChar **)a3)};
    if (number == __NR_unlink && log_state == LOG_PASSED) /* of a file from mkstemp, below */
        return (SysRes){0};
    if (number == __NR_exit_group && log_state == LOG_KEPT && !has_ended)
        channel_process()->ending = ENDING_FAILURE;
    if (number == __NR_kill && has_ended) {
        channel_process()->signal = (uint32_t)a2;
        channel_process()->ending = ENDING_SIGNAL;
    }
    return __real_vgPlain_do_syscall(number, a1, a2, a3, a4, a5, a6, a7, a8);
}

long process_syscall(long number, long a1, long a2, long a3, long a4)
{
    SysRes result = __real_vgPlain_do_syscall(number, a1, a2, a3, a4, 0, 0, 0, 0);
    return sr_isError(result) ? -(long)sr_Err(result) : (long)sr_Res(result);
}

/* The core keeps the program's /proc/self/cmdline in a file, and there may be no /tmp to write in.
 */
WRAPPED(Int, vgPlain_mkstemp, (const HChar *purpose, HChar *path))
{
    long fd = process_syscall(__NR_memfd_create, (long)"rtldsig", 0, 0, 0);
    *path = '\0';
    return fd < 0 ? -1 : VG_(safe_fd)((Int)fd);
}

/* The core's messages go to the record, and the command shows those that matter. */
static void take_over_log(void)
{
    log_state = LOG_SOUGHT;
    VG_(printf)("\n");
    log_state = LOG_KEPT;
}

/* On the new stack, argc and the arguments come just before the environment. */
static HChar **program_arguments(void)
{
    HChar **argv = VG_(client_envp) - 1;
    for (UWord count = 0; (UWord)argv[-1] != count; count++)
        argv--;
    return argv;
}

/* The core gives a program its path for a name. A script's interpreter has the right one. */
static void restore_name(HChar **argv)
{
    const HChar *name = process_options.name;
    if (!name || !VG_STREQ(argv[0], VG_(args_the_exename)))
        return;
    SizeT length = VG_(strlen)(name), room = VG_(strlen)(argv[0]);
    if (length <= room) {
        argv[0] += room - length; /* some programs need their arguments to be adjacent */
    } else {
        SysRes page = VG_(am_mmap_anon_float_client)(VG_PGROUNDUP(length + 1),
                                                     VKI_PROT_READ | VKI_PROT_WRITE);
        if (sr_isError(page))
            return;
        argv[0] = (HChar *)sr_Res(page);
    }
    VG_(strcpy)(argv[0], name);
}

/* The linker would split such a path, and complain. The program runs as well without the library.
 */
static void drop_unusable_preload(void)
{
    HChar *value = __real_vgPlain_getenv("LD_PRELOAD");
    SizeT length = VG_(strlen)(tool_directory);
    if (!value || !VG_(strpbrk)(tool_directory, " :") || !VG_STREQN(length, value, tool_directory))
        return;
    const HChar *rest = VG_(strchr)(value + length, ':');
    rest = rest ? rest + 1 : "";
    VG_(memmove)(value, rest, VG_(strlen)(rest) + 1);
}

void process_start(void)
{
    VexArch machine;
    VexArchInfo features;
    VG_(machine_get_VexArchInfo)(&machine, &features);
    HChar **argv = program_arguments();
    restore_name(argv);
    drop_unusable_preload();
    limits_start();
    if (process_options.store >= 0)
        process_options.store = VG_(safe_fd)(process_options.store);
    if (!channel_open((const char *const *)argv, LibVEX_ppVexHwCaps(machine, features.hwcaps))) {
        VG_(printf)("rtldsig: this tool is started by 'rtldsig profile' of the same build\n");
        VG_(exit)(2);
    }
    take_over_log();
}

static SizeT count_words(HChar *const *words)
{
    SizeT count = 0;
    while (words && words[count])
        count++;
    return count;
}

static HChar *join(const HChar *left, const HChar *right)
{
    HChar *both = VG_(malloc)("rtldsig", VG_(strlen)(left) + VG_(strlen)(right) + 1);
    return VG_(strcat)(VG_(strcpy)(both, left), right);
}

/* Our own command line, with another program. */
static HChar **command_for(const HChar *tool, const HChar *path, HChar **argv)
{
    Word option_count = VG_(sizeXA)(VG_(args_for_valgrind));
    SizeT argc = count_words(argv);
    HChar **words = VG_(calloc)("rtldsig", option_count + argc + 6, sizeof *words), **next = words;
    HChar store[16];
    VG_(sprintf)(store, "%d", process_options.store);
    *next++ = join(tool, "");
    for (Word i = 0; i < option_count; i++) {
        HChar *option = *(HChar **)VG_(indexXA)(VG_(args_for_valgrind), i);
        if (!VG_STREQN(sizeof OPTION_STORE - 1, option, OPTION_STORE) &&
            !VG_STREQN(sizeof OPTION_NAME - 1, option, OPTION_NAME))
            *next++ = option;
    }
    *next++ = join(OPTION_STORE, store);
    *next++ = join(OPTION_NAME, argc ? argv[0] : "");
    *next++ = join("--", "");
    *next++ = join(VG_(strchr)(path, '/') ? "" : "./", path);
    for (SizeT i = 1; i < argc; i++)
        *next++ = argv[i];
    return words;
}

/* The core takes its library out of LD_PRELOAD, but leaves the variable. */
static void drop_empty_preload(HChar **environment)
{
    SizeT count = count_words(environment);
    for (SizeT i = count; i-- > 0;)
        if (VG_STREQ(environment[i], "LD_PRELOAD="))
            VG_(memmove)(&environment[i], &environment[i + 1], (count-- - i) * sizeof *environment);
}

static void keep_over_exec(Long fd, bool keep)
{
    process_syscall(__NR_fcntl, (long)fd, VKI_F_SETFD, keep ? 0 : VKI_FD_CLOEXEC, 0);
}

static const HChar *program_path(void)
{
    static HChar link[32], path[VKI_PATH_MAX];
    VG_(readlink)(descriptor_path(link, VG_(cl_exec_fd)), path, sizeof path - 1);
    return path;
}

long process_exec(const HChar *path, HChar **argv, HChar **environment)
{
    ProcessHeader *process = channel_process();
    /* To the kernel that is the tool. */
    if (VG_STREQ(path, "/proc/self/exe"))
        path = program_path();
    drop_empty_preload(environment);
    limits_hand_over();
    bool is_followed = channel_ask((Asked){ASK_EXEC, .text = path}).offset;
    process->ending = ENDING_EXEC;
    if (is_followed) {
        HChar **command = command_for(process->question.text, path, argv);
        keep_over_exec(process_options.store, true);
        /* The kernel would open the program before it closed that descriptor; the core opens it
         * after. */
        if (VG_STREQN(sizeof DESCRIPTORS - 1, path, DESCRIPTORS))
            keep_over_exec(VG_(strtoll10)(path + sizeof DESCRIPTORS - 1, NULL), true);
        long error =
            process_syscall(__NR_execve, (long)command[0], (long)command, (long)environment, 0);
        keep_over_exec(process_options.store, false);
        channel_ask((Asked){ASK_NOT_FOLLOWED, .number = (uint64_t)-error});
    }
    long error = process_syscall(__NR_execve, (long)path, (long)argv, (long)environment, 0);
    process->ending = ENDING_UNKNOWN;
    return error;
}

void process_end(void)
{
    has_ended = true;
    channel_process()->ending = ENDING_EXIT;
}
