#include "engine/valgrind/exec.h"

#include "engine/probe/process.h"
#include "engine/valgrind/kernel.h"
#include "engine/valgrind/limits.h"
#include "engine/valgrind/start.h"

#define DESCRIPTORS "/proc/self/fd/"

static const HChar *descriptor_path(HChar buffer[static 32], Int fd)
{
    VG_(sprintf)(buffer, DESCRIPTORS "%d", fd);
    return buffer;
}

/*
 * The core turns execveat into execve, but fails for AT_FDCWD and for a file with no name. These
 * two wraps mend that.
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

static HChar *numbered(const HChar *option, ULong number)
{
    HChar digits[24];
    VG_(sprintf)(digits, "%llu", number);
    return join(option, digits);
}

/* The tool's own command line, with another program. */
static HChar **command_for(const HChar *tool, ULong lease, const HChar *path, HChar **argv)
{
    Word option_count = VG_(sizeXA)(VG_(args_for_valgrind));
    SizeT argc = count_words(argv);
    HChar **words = VG_(calloc)("rtldsig", option_count + argc + 8, sizeof *words), **next = words;
    *next++ = join(tool, "");
    for (Word i = 0; i < option_count; i++) {
        HChar *option = *(HChar **)VG_(indexXA)(VG_(args_for_valgrind), i);
        if (VG_STREQN(sizeof OPTION_STORE - 1, option, OPTION_STORE))
            break; /* ours come last */
        *next++ = option;
    }
    *next++ = numbered(OPTION_STORE, (ULong)start_options.store);
    *next++ = numbered(OPTION_LEASE, lease);
    *next++ = join(OPTION_NAME, argc ? argv[0] : "");
    *next++ = join(OPTION_CALLED, path);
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
    kernel_call(__NR_fcntl, (long)fd, VKI_F_SETFD, keep ? 0 : VKI_FD_CLOEXEC, 0);
}

static const HChar *program_path(void)
{
    static HChar link[32], path[VKI_PATH_MAX];
    VG_(readlink)(descriptor_path(link, VG_(cl_exec_fd)), path, sizeof path - 1);
    return path;
}

/* /proc/self/exe and /proc/PID/exe name our tool, where the program means its own file. */
static bool names_tool(const HChar *path)
{
    struct vg_stat named, tool;
    return !sr_isError(VG_(stat)(path, &named)) &&
           !sr_isError(VG_(stat)("/proc/self/exe", &tool)) && named.dev == tool.dev &&
           named.ino == tool.ino && VG_STREQN(6, path, "/proc/");
}

long exec_program(const HChar *path, HChar **argv, HChar **environment)
{
    static HChar tool[PROTOCOL_TEXT];
    if (names_tool(path))
        path = program_path();
    drop_empty_preload(environment);
    limits_hand_over();
    ULong lease = process_before_exec(NULL, path, -1, tool);
    if (lease) {
        HChar **command = command_for(tool, lease, path, argv);
        keep_over_exec(start_options.store, true);
        /* The next core opens the program only after the exec, so its descriptor must last. */
        if (VG_STREQN(sizeof DESCRIPTORS - 1, path, DESCRIPTORS))
            keep_over_exec(VG_(strtoll10)(path + sizeof DESCRIPTORS - 1, NULL), true);
        long error = kernel_call_for_program(__NR_execve, (long)command[0], (long)command,
                                             (long)environment);
        keep_over_exec(start_options.store, false);
        process_exec_not_followed((int)-error);
    }
    long error = kernel_call_for_program(__NR_execve, (long)path, (long)argv, (long)environment);
    process_exec_failed(0);
    return error;
}
