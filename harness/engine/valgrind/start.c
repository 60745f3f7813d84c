#include "engine/valgrind/start.h"

#include "engine/probe/channel.h"
#include "engine/valgrind/kernel.h"
#include "engine/valgrind/limits.h"
#include "engine/valgrind/log.h"

struct StartOptions start_options = {.store = -1};

static HChar tool_directory[VKI_PATH_MAX];

static const HChar *value_of(const HChar *option, const HChar *name)
{
    return VG_STREQN(VG_(strlen)(name), option, name) ? option + VG_(strlen)(name) : NULL;
}

Bool start_take_option(const HChar *option)
{
    const HChar *value;
    if ((value = value_of(option, OPTION_STORE)))
        start_options.store = (Int)VG_(strtoll10)(value, NULL);
    else if ((value = value_of(option, OPTION_LEASE)))
        start_options.lease = VG_(strtoull10)(value, NULL);
    else if ((value = value_of(option, OPTION_NAME)))
        start_options.name = value;
    else if ((value = value_of(option, OPTION_CALLED)))
        start_options.called = value;
    return value != NULL;
}

/*
 * This is the first call that the core makes to us. The tool is run with no launcher, and finds the
 * core's preloaded library beside itself, so nothing depends on the Valgrind that is installed, and
 * the program gets no variable of Valgrind's but LD_PRELOAD.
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

/* The core keeps the program's /proc/self/cmdline in a file, and there may be no /tmp to write in.
 */
WRAPPED(Int, vgPlain_mkstemp, (const HChar *purpose, HChar *path))
{
    long fd = kernel_call(__NR_memfd_create, (long)"rtldsig", 0, 0, 0);
    *path = '\0';
    return fd < 0 ? -1 : VG_(safe_fd)((Int)fd);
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
    const HChar *name = start_options.name;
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

/*
 * LD_PRELOAD cannot name a path with a space or colon in it, and the linker would complain. The
 * program runs as well without the core's library.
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

/* The name that ps and /proc/self/comm show. */
static void restore_short_name(void)
{
    const HChar *path = start_options.called, *slash = path ? VG_(strrchr)(path, '/') : NULL;
    if (path)
        kernel_call(__NR_prctl, VKI_PR_SET_NAME, (long)(slash ? slash + 1 : path), 0, 0);
}

void start_process(void)
{
    VexArch machine;
    VexArchInfo features;
    VG_(machine_get_VexArchInfo)(&machine, &features);
    HChar **argv = program_arguments();
    restore_name(argv);
    restore_short_name();
    drop_unusable_preload();
    limits_start();
    if (start_options.store >= 0)
        start_options.store = VG_(safe_fd)(start_options.store);
    if (!channel_open(start_options.lease, (const char *const *)argv,
                      LibVEX_ppVexHwCaps(machine, features.hwcaps))) {
        VG_(printf)("rtldsig: this tool is started by 'rtldsig profile' of the same build\n");
        VG_(exit)(2);
    }
    log_take_over();
}
