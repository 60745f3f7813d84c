#include "cli/commands.h"

enum {
    OPTION_DOT = FIRST_OWN_OPTION,
    OPTION_NO_RESOLVER,
    OPTION_QEMU,
    OPTION_SYSROOT
};

#ifdef HAVE_PROFILER
#include "cli/profile_run.h"

static int run(const Options *options, GError **error)
{
    profile_run(
        &(ProfileRequest){options->session, options->operands, options_text(options, OPTION_OUTPUT),
                          options_text(options, OPTION_DOT), options_text(options, OPTION_QEMU),
                          options_text(options, OPTION_SYSROOT),
                          !options_flag(options, OPTION_NO_RESOLVER)},
        error);
    return EXIT_ERROR;
}
#else
static int run(const Options *options G_GNUC_UNUSED, GError **error)
{
    return fail(error, "profile works only on a 64-bit machine");
}
#endif

static const struct argp_option own_options[] = {
    {"output", OPTION_OUTPUT, "FILE", 0,
     "Write the profile to FILE, and a child's to FILE.PID; %p is the process id (default: "
     "callgrind.out.%p)",
     0},
    {"dot", OPTION_DOT, "FILE", 0, "Also draw the hot part of the graph, for Graphviz", 0},
    {"sysroot", OPTION_SYSROOT, "DIR", 0, "Take the program's linker and libraries from DIR", 0},
    {"qemu", OPTION_QEMU, "PATH", 0, "Use this user-mode emulator", 0},
    {"no-resolver", OPTION_NO_RESOLVER, NULL, 0, "Ignore the trampolines' exits, to see the fault",
     0},
    {0}};

const Command profile_command = {
    .name = "profile",
    .summary = "profile a native or foreign program under QEMU",
    .usage = "-- PROG [ARG...]",
    .help =
        "Count the calls and instructions of an x86, amd64, ppc32 or aarch64 program, and write "
        "them in Callgrind's format.\v"
        "Examples:\n"
        "  rtldsig profile -o gzip.out -- gzip -9 -k big.tar\n"
        "  rtldsig profile --sysroot /srv/board --dot app.dot -- ./app",
    .options = own_options,
    .operands = TAKES_PROGRAM,
    .scans = true,
    .run = run,
};
