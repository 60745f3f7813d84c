#include "cli/commands.h"
#include "report/messages.h"
#include "util/child.h"

#include <stdio.h>

static GString *help_text(void)
{
    GString *text = g_string_new(
        "Usage: rtldsig COMMAND [OPTION...] [ARG...]\n"
        "Find the runtime linker's lazy-binding trampolines, and profile through them.\n\n"
        "Commands:\n");
    for (size_t i = 0; commands[i]; i++)
        g_string_append_printf(text, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    return g_string_append(
        text,
        "\nExamples:\n"
        "  rtldsig scan\n"
        "  rtldsig callgrind -- ls -l\n\n"
        "'rtldsig help COMMAND' gives a command's options; 'rtldsig --version', the release.\n");
}

/* Whether this program was run through a link that has the name of the one it stands in for. */
static bool is_shim(const Command *command)
{
    return g_str_equal(program_invocation_short_name, command->name);
}

static int run_command(const Command *command, int argc, char **argv, GError **error)
{
    Options options;
    if (is_shim(command))
        options_take_words(argc, argv, &options);
    else
        options_parse(command, argc, argv, &options);
    int status = command->run(&options, error);
    options_clear(&options);
    return status;
}

static const Command *find_command(const char *name, GError **error)
{
    for (size_t i = 0; commands[i]; i++)
        if (g_str_equal(name, commands[i]->name))
            return commands[i];
    (void)fail(error, "unknown command '%s'; try 'rtldsig --help'", name);
    return NULL;
}

static int dispatch(int argc, char **argv, GError **error)
{
    static const char *const help_words[] = {"--help", "-h", "-?", "--usage", "help", NULL};
    static const Command *const shims[] = {&valgrind_command, &callgrind_control_shim};
    for (size_t i = 0; i < G_N_ELEMENTS(shims); i++)
        if (is_shim(shims[i]))
            return run_command(shims[i], argc, argv, error);
    g_autoptr(GString) text = help_text();
    if (argc < 2) {
        fputs(text->str, stderr);
        return EXIT_ERROR;
    }
    if (g_str_equal(argv[1], "--version") || g_str_equal(argv[1], "-V"))
        return !print_result(g_string_assign(text, "rtldsig " PACKAGE_VERSION "\n"), error);
    bool wants_help = g_strv_contains(help_words, argv[1]);
    if (wants_help && (argc == 2 || g_strv_contains(help_words, argv[2])))
        return !print_result(text, error);
    const Command *command = find_command(argv[1 + wants_help], error);
    if (!command)
        return EXIT_ERROR;
    if (wants_help)
        options_show_help(command);
    return run_command(command, argc - 1, argv + 1, error);
}

int main(int argc, char **argv)
{
    child_init(argc, argv);
    g_autoptr(GError) error = NULL;
    int status = dispatch(argc, argv, &error);
    return error ? message_print_error(error) : status;
}
