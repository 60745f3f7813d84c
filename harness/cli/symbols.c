#include "cli/commands.h"
#include "external/tool_setup.h"
#include "object/debug_file.h"
#include "object/program.h"
#include "report/messages.h"
#include "report/scan.h"
#include "util/child.h"
#include "util/text.h"

#include <unistd.h>

enum {
    OPTION_FOR = FIRST_OWN_OPTION
};

static const struct {
    const char *name, *command, *rest;
} tools[] = {
    [TOOL_CALLGRIND] = {"callgrind", "valgrind --tool=callgrind", "PROG"},
    [TOOL_PERF] = {"perf", "perf", "report"},
    [TOOL_GDB] = {"gdb", "gdb", "PROG"},
};

static bool find_tool(const char *name, Tool *tool, GError **error)
{
    for (*tool = 0; *tool < G_N_ELEMENTS(tools); ++*tool)
        if (g_ascii_strcasecmp(name, tools[*tool].name) == 0)
            return true;
    return fail(error, "--for takes callgrind, perf or gdb, not '%s'", name);
}

static bool write_for_tool(const Scan *scan, Tool tool, const char *directory, GError **error)
{
    if (g_strcmp0(directory, "-") == 0)
        return fail(error, "with --for, -o names a directory, and cannot be standard output");
    g_autofree char *path = NULL;
    g_autoptr(GPtrArray) options = tool_setup_install(
        scan, &(ToolRequest){.tool = tool, .directory = directory}, &path, error);
    if (!options)
        return false;
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < options->len; i++) {
        g_autofree char *word = text_shell_word(options->pdata[i]);
        g_string_append_printf(words, "%s%s", i ? " " : "", word);
    }
    message_print(debug_file_is_ours(path) ? "wrote %s" : "%s has the names already", path);
    if (tool != TOOL_CALLGRIND && debug_file_is_ours(path) &&
        g_environ_getenv(child_environment(), "DEBUGINFOD_URLS"))
        message_print("with it, %s will not ask debuginfod for this linker", tools[tool].name);
    message_print("use it so: %s OPTIONS %s, where OPTIONS is the line below", tools[tool].command,
                  tools[tool].rest);
    return print_result(g_string_append_c(words, '\n'), error);
}

static bool write_alone(const Scan *scan, const char *output, GError **error)
{
    g_autofree char *name = g_path_get_basename(scan->file->path);
    g_autofree char *path = output ? g_strdup(output) : g_strconcat(name, ".debug", NULL);
    bool to_standard_output = g_str_equal(path, "-");
    if (to_standard_output && isatty(STDOUT_FILENO))
        return fail(error, "a debug file is binary, so it is not written to a terminal");
    if (!tool_setup_write_file(scan, path, error))
        return false;
    if (!to_standard_output)
        message_print("wrote %s", path);
    return true;
}

static int run(const Options *options, GError **error)
{
    Tool tool = TOOL_CALLGRIND;
    if (options_text(options, OPTION_FOR) &&
        !find_tool(options_text(options, OPTION_FOR), &tool, error))
        return EXIT_ERROR;
    g_autoptr(Session) session = session_new(&options->session, error);
    g_autoptr(ElfFile) linker = session ? program_open_linker(options_file(options), error) : NULL;
    g_autoptr(Scan) scan = linker ? scan_object(session, linker, error) : NULL;
    if (scan)
        report_scan_messages(scan);
    if (!scan || !scan_require_found(scan, error))
        return EXIT_ERROR;
    if (options_text(options, OPTION_FOR))
        write_for_tool(scan, tool, options_text(options, OPTION_OUTPUT), error);
    else
        write_alone(scan, options_text(options, OPTION_OUTPUT), error);
    return EXIT_SUCCESS;
}

static const struct argp_option own_options[] = {
    {"output", OPTION_OUTPUT, "PATH", 0,
     "The file to write (default: LINKER.debug, here); with --for, the directory (default: the "
     "cache)",
     0},
    {"for", OPTION_FOR, "callgrind|perf|gdb", 0,
     "Put it where that tool looks, and print the options to give the tool", 0},
    {0}};

const Command symbols_command = {
    .name = "symbols",
    .summary = "write a debug file that names the trampolines",
    .usage = "[FILE]",
    .help = "Write a small debug file that names the trampolines of FILE, or of this system's "
            "linker. Real debug information is never overwritten.\v"
            "Examples:\n"
            "  rtldsig symbols -o ld.debug /lib/ld-linux.so.2\n"
            "  eval \"perf $(rtldsig symbols --for perf ./app) report\"\n"
            "  eval \"gdb $(rtldsig symbols --for gdb ./app) ./app\"",
    .options = own_options,
    .operands = TAKES_ONE_FILE,
    .scans = true,
    .run = run,
};
