#include "cli/commands.h"
#include "learn/pattern_file.h"
#include "learn/sources.h"
#include "object/archive.h"
#include "object/program.h"
#include "object/sysroot.h"
#include "report/messages.h"
#include "report/scan.h"
#include "util/input.h"
#include "util/output.h"

enum {
    OPTION_AT = FIRST_OWN_OPTION
};

static bool parse_range(const char *text, Range *range, GError **error)
{
    char *end;
    *range = (Range){g_ascii_strtoull(text, &end, 0), 0};
    bool valid = g_ascii_isdigit(*text);
    if (*end == ':' && g_ascii_isdigit(end[1]))
        valid &= (range->size = g_ascii_strtoull(end + 1, &end, 0)) > 0;
    return (valid && !*end) ||
           fail(error, "--at takes ADDRESS[:LENGTH], such as 0x122c0:185, not '%s'", text);
}

static ElfFile *open_source(const char *path, GError **error)
{
    g_autofree char *located = sysroot_locate(path);
    g_autoptr(GBytes) contents = input_map(located, error);
    if (!contents)
        return NULL;
    return archive_detect(contents) ? archive_open_member(path, contents, "dl-trampoline.", error)
                                    : program_open_linker(path, error);
}

static GPtrArray *find_routines(const Options *options, Learner *learner, const Space *space,
                                GError **error)
{
    const char *at = options_text(options, OPTION_AT);
    if (!at)
        return space ? sources_find_in_process(learner, space, error)
                     : sources_find_in_file(learner, error);
    Range range;
    return parse_range(at, &range, error) ? sources_find_at(learner, range, error) : NULL;
}

static bool learn(const Options *options, ElfFile *file, const Space *space, GError **error)
{
    g_autoptr(Session) session = session_new(&options->session, error);
    g_autoptr(Learner) learner = session ? learner_new(session, file, error) : NULL;
    if (!learner)
        return false;
    g_autoptr(GPtrArray) routines = find_routines(options, learner, space, error);
    g_autoptr(GString) text = routines ? pattern_file_write(learner, routines, error) : NULL;
    report_warnings(learner->warnings);
    for (guint i = 0; i < learner->descriptions->len; i++)
        message_print("%s", (const char *)learner->descriptions->pdata[i]);
    if (!text)
        return false;
    if (!options_text(options, OPTION_OUTPUT))
        return print_result(text, error);
    return output_check_not_binary(options_text(options, OPTION_OUTPUT), error) &&
           output_write_file(options_text(options, OPTION_OUTPUT), text->str, text->len, error);
}

static int run(const Options *options, GError **error)
{
    if ((options->pid != 0) == (options->operand_count != 0))
        return fail(error, "learn takes either a FILE or --pid; see 'rtldsig learn --help'");
    g_autoptr(Space) space = options->pid ? space_open_process(options->pid, error) : NULL;
    g_autoptr(ElfFile) file = options->pid ? NULL : open_source(options_file(options), error);
    if (space || file)
        learn(options, space ? space->linker : file, space, error);
    return EXIT_SUCCESS;
}

static const struct argp_option own_options[] = {
    {"output", OPTION_OUTPUT, "FILE", 0, "Write to FILE instead of standard output", 0},
    {"pid", OPTION_PID, "PID", 0, "Learn the routine that a running process uses", 0},
    {"at", OPTION_AT, "ADDRESS[:LENGTH]", 0,
     "Learn the routine at this ELF virtual address, which scan -vv gives for its nearest miss", 0},
    {0}};

const Command learn_command = {
    .name = "learn",
    .summary = "write patterns for a linker",
    .usage = "FILE\n--pid PID",
    .help = "Write patterns for the trampolines of FILE: a linker, stripped or not, a program, "
            "dl-trampoline.o or libc.a.\v"
            "Examples:\n"
            "  rtldsig learn -o new.pat /lib64/ld-linux-x86-64.so.2\n"
            "  rtldsig learn /usr/aarch64-linux-gnu/lib/libc.a\n"
            "  rtldsig learn --at 0x12ce0:28 sparc/ld-linux.so.2",
    .options = own_options,
    .operands = TAKES_ONE_FILE,
    .scans = true,
    .run = run,
};
