#include "cli/commands.h"
#include "cli/valgrind/stand_in.h"
#include "external/tool_setup.h"
#include "external/valgrind_program.h"
#include "object/program.h"
#include "report/messages.h"
#include "util/child.h"

/* The release whose options settings.c knows. */
#define IMITATED_RELEASE "valgrind-3.19.0"

/* Valgrind's options for our debug file, or NULL. */
static GPtrArray *prepare_fix(const Options *options, const Settings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *program = child_find_program(settings->command[0], NULL);
    g_autoptr(Session) session = program ? session_new(&options->session, NULL) : NULL;
    g_autoptr(ElfFile) linker = session ? program_open_linker(program, NULL) : NULL;
    g_autoptr(Scan) scan = linker ? scan_object(session, linker, NULL) : NULL;
    if (!scan || (scan->status != RTLDSIG_FOUND && scan->status != RTLDSIG_UNRECOGNISED))
        return NULL;
    ToolRequest request = {TOOL_CALLGRIND, .valgrind_options = settings->given};
    g_autofree char *path = NULL;
    GPtrArray *fix =
        scan_require_found(scan, &error) ? tool_setup_install(scan, &request, &path, &error) : NULL;
    if (!fix)
        message_print("warning: first calls may be wrong: %s", error->message);
    else if (settings->verbosity > 1)
        message_print("debug file: %s", path);
    return fix;
}

/* Returns only on failure. Our options come after the user's, since the last one counts. */
static void become_real(const char *real, const Options *options, const Settings *settings,
                        GError **error)
{
    g_autoptr(GPtrArray) fix = *settings->command && g_str_equal(settings->tool, "callgrind")
                                   ? prepare_fix(options, settings)
                                   : NULL;
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, (char *)real);
    g_ptr_array_extend(argv, settings->given, NULL, NULL);
    if (fix)
        g_ptr_array_extend(argv, fix, NULL, NULL);
    for (int i = (int)settings->given->len; i <= options->operand_count; i++)
        g_ptr_array_add(argv, options->operands[i]);
    child_exec(real, (char **)argv->pdata, NULL);
    (void)fail_with(error, EXIT_CANNOT_RUN, "cannot run %s: %s", real, g_strerror(errno));
}

/* A container's first process adopts orphans, so the program would find our detached one its child.
 */
static int run_again_as_child(const Options *options, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, valgrind_command.name);
    g_strv_builder_addv(words, (const char **)options->operands);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    pid_t child = child_start("/proc/self/exe", argv, NULL, NULL, error);
    if (child < 0)
        return EXIT_OF_VALGRIND;
    int status;
    while (!child_step(child, &status))
        continue;
    child_exit_like(status, EXIT_SUCCESS);
}

static int run(const Options *options, GError **error)
{
    g_autoptr(Settings) settings = settings_read(options->operands);
    g_autoptr(GError) why_not = NULL;
    if (settings->unhonoured)
        (void)fail_with(&why_not, EXIT_OF_VALGRIND, "rtldsig's engines cannot honour %s",
                        settings->unhonoured);
    else if (!*settings->command)
        (void)fail_with(&why_not, EXIT_OF_VALGRIND, "no program specified");
    else if (!child_can_start_in_place())
        return run_again_as_child(options, error);
    else if (stand_in(settings, &options->session, &why_not, error))
        return EXIT_SUCCESS;

    g_autofree char *real = valgrind_find_program("valgrind");
    if (real && settings->verbosity > 1 && *settings->command)
        message_print("running %s: %s", real, why_not->message);
    if (real) {
        become_real(real, options, settings, error);
    } else if (settings_has_word(settings, "--version")) {
        g_autoptr(GString) version = g_string_new(IMITATED_RELEASE "\n");
        print_result(version, error);
    } else if (settings_has_word(settings, "--help") || settings_has_word(settings, "-h")) {
        options_show_help(&valgrind_command);
    } else {
        (void)fail_with(error, why_not->code == EXIT_ERROR ? EXIT_OF_VALGRIND : why_not->code,
                        "%s%s", why_not->message,
                        settings->unhonoured ? ", and the real valgrind is not in PATH" : "");
    }
    return EXIT_SUCCESS;
}

const Command valgrind_command = {
    .name = "valgrind",
    .summary = "stand in for Valgrind, with its command line",
    .usage = "[VALGRIND-OPTION...] PROG [ARG...]",
    .help = "Take Valgrind's command line, and give Callgrind's files, log and exit status. If "
            "rtldsig's engines cannot honour every option, run the real Valgrind instead; -v says "
            "why.\v"
            "Examples:\n"
            "  rtldsig valgrind --tool=callgrind --callgrind-out-file=app.out ./app\n"
            "  PATH=/usr/local/lib/rtldsig/shim:$PATH ./benchmark -callgrind",
    .operands = TAKES_FOREIGN_COMMAND_LINE,
    .no_module = true,
    .run = run,
};
