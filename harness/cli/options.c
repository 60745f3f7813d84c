#include "cli/options.h"

#include "cli/callgrind_options.h"
#include "object/debug_search.h"
#include "object/sysroot.h"
#include "report/counters.h"
#include "report/messages.h"
#include "util/output.h"

enum {
    OPTION_HELP = 'h',
    OPTION_DEBUG_DIR = FIRST_SHARED_OPTION,
    OPTION_DUMP_DISASM,
    OPTION_NO_BUILTIN,
    OPTION_NO_INFER,
    OPTION_PATTERNS,
    OPTION_PLUGIN,
    OPTION_STATS,
    OPTION_SYSROOT
};

static const struct argp_option table_options[] = {
    {"patterns", OPTION_PATTERNS, "FILE", 0, "Also use the patterns in FILE (repeatable)", 0},
    {"no-builtin", OPTION_NO_BUILTIN, NULL, 0, "Leave out the built-in patterns", 0},
    {"plugin", OPTION_PLUGIN, "PATH", 0, "Load this build of the module", 0},
    {"verbose", OPTION_VERBOSE, NULL, 0, "Log each match; twice: each skip, try and near miss", 0},
    {0}};

static const struct argp_option scan_options[] = {
    {"no-infer", OPTION_NO_INFER, NULL, 0, "Report only what a pattern matches", 0},
    {"dump-disasm", OPTION_DUMP_DISASM, NULL, 0, "Log each match as annotated assembly", 0},
    {"stats", OPTION_STATS, NULL, 0, "Log the module's counters at the end", 0},
    {0}};

static const struct argp_option target_options[] = {
    {"sysroot", OPTION_SYSROOT, "DIR", 0, "Take the target's files from the root tree DIR", 0},
    {"debug-dir", OPTION_DEBUG_DIR, "DIR", 0, "Also look for debug files in DIR (repeatable)", 0},
    {0}};

static const struct argp_option help_options[] = {
    {NULL, OPTION_HELP, NULL, 0, "The same as --help", -1}, {0}};

typedef struct {
    const Command *command;
    Options *options;
    const struct argp_child *children;
} Parse;

static void parse_pid(const char *text, struct argp_state *state, Options *options)
{
    guint64 pid = 0;
    if (options->pid)
        argp_error(state, "--pid can be given only once");
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &pid, NULL))
        argp_error(state, "--pid takes a process id, not '%s'", text);
    options->pid = (pid_t)pid;
}

const GPtrArray *options_values(const Options *options, int key)
{
    return g_hash_table_lookup(options->given, GINT_TO_POINTER(key));
}

const char *options_text(const Options *options, int key)
{
    const GPtrArray *values = options_values(options, key);
    return values ? values->pdata[values->len - 1] : NULL;
}

bool options_count(const Options *options, int key, const char *name, guint fallback, guint *value,
                   GError **error)
{
    const char *text = options_text(options, key);
    guint64 number = fallback;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT, &number, NULL))
        return fail(error, "%s takes a whole number, not '%s'", name, text);
    *value = (guint)number;
    return true;
}

static void exit_on(const GError *error)
{
    if (error)
        exit(message_print_error(error));
}

static void require_value(struct argp_state *state, const char *value, bool is_one_too_many)
{
    if (is_one_too_many || !*value)
        argp_error(state, "'%s': this option takes one value, which cannot be empty", value);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    SessionOptions *session = &((Parse *)state->input)->options->session;
    g_autoptr(GError) error = NULL;
    if (key == OPTION_HELP) {
        argp_state_help(state, state->out_stream, ARGP_HELP_STD_HELP);
    } else if (key == OPTION_SYSROOT) {
        require_value(state, value, sysroot_chosen());
        sysroot_choose(value, &error);
    } else if (key == OPTION_DEBUG_DIR) {
        require_value(state, value, false);
        debug_search_add_directory(value, &error);
    } else if (key == OPTION_VERBOSE) {
        session->verbosity++;
    } else if (key == OPTION_PATTERNS) {
        g_ptr_array_add(session->pattern_files, value);
    } else if (key == OPTION_PLUGIN) {
        require_value(state, value, session->plugin_path);
        session->plugin_path = value;
    } else if (key == OPTION_NO_BUILTIN) {
        session->no_builtin = true;
    } else if (key == OPTION_NO_INFER) {
        session->no_infer = true;
    } else if (key == OPTION_DUMP_DISASM) {
        session->dump_disasm = true;
    } else if (key == OPTION_STATS) {
        session->show_counters = counters_print;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    exit_on(error);
    return 0;
}

static bool is_repeatable(const Command *command, int key)
{
    for (const int *at = command->repeatable; at && *at; at++)
        if (*at == key)
            return true;
    return false;
}

static error_t parse_own_option(int key, char *value, struct argp_state *state)
{
    const Parse *parse = state->input;
    const struct argp_option *option = parse->command->options;
    while (option && (option->name || option->doc) && (!key || option->key != key))
        option++;
    if (!option || !option->name)
        return ARGP_ERR_UNKNOWN;
    GPtrArray *values = (GPtrArray *)options_values(parse->options, key);
    if (key == OPTION_PID)
        parse_pid(value, state, parse->options);
    else if (value)
        require_value(state, value, values && !is_repeatable(parse->command, key));
    /* A command that runs a program expands the name itself, once it knows the process id. */
    if (key == OPTION_OUTPUT && parse->command->operands < TAKES_PROGRAM) {
        g_autoptr(GError) error = NULL;
        g_autofree char *name = output_expand_name(value, 0, NULL, &error);
        exit_on(error);
        value = (char *)g_intern_string(name);
    }
    if (!values)
        g_hash_table_insert(parse->options->given, GINT_TO_POINTER(key),
                            values = g_ptr_array_new());
    g_ptr_array_add(values, value);
    return 0;
}

static error_t parse_command(int key, char *value, struct argp_state *state)
{
    Parse *parse = state->input;
    Options *options = parse->options;
    Operands takes = parse->command->operands;
    if (key == ARGP_KEY_INIT) {
        for (size_t i = 0; parse->children[i].argp; i++)
            state->child_inputs[i] = parse;
    } else if (key == ARGP_KEY_ARGS) {
        options->operands = state->argv + state->next;
        options->operand_count = state->argc - state->next;
        if (takes == TAKES_NOTHING || (takes == TAKES_ONE_FILE && options->operand_count > 1))
            argp_error(state, "too many arguments");
    } else if (key == ARGP_KEY_NO_ARGS && takes >= TAKES_PROGRAM) {
        argp_error(state, "no program to run");
    } else {
        return parse_own_option(key, value, state);
    }
    return 0;
}

static void init(Options *options)
{
    *options = (Options){
        .session.pattern_files = g_ptr_array_new(),
        .session.log = message_log,
        .given = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .passed_on = g_ptr_array_new()};
}

void options_take_words(int argc, char **argv, Options *options)
{
    init(options);
    options->operands = argv + 1;
    options->operand_count = argc - 1;
}

void options_show_help(const Command *command)
{
    options_parse(command, 2, (char *[]){(char *)command->name, "--help", NULL}, &(Options){0});
}

void options_parse(const Command *command, int argc, char **argv, Options *options)
{
    static const char *const help_words[] = {"--help", "-h", "-?", "--usage", NULL};
    if (command->operands == TAKES_FOREIGN_COMMAND_LINE &&
        (argc != 2 || !g_strv_contains(help_words, argv[1]))) {
        options_take_words(argc, argv, options);
        return;
    }
    static const struct argp table_argp = {.options = table_options, .parser = parse_option};
    static const struct argp scan_argp = {.options = scan_options, .parser = parse_option};
    static const struct argp target_argp = {.options = target_options, .parser = parse_option};
    static const struct argp help_argp = {.options = help_options, .parser = parse_option};
    struct argp_child children[5] = {{&help_argp, 0, NULL, -1}}, *next = children + 1;
    if (!command->no_module && command->operands != TAKES_NOTHING)
        *next++ = (struct argp_child){&target_argp, 0, "Where files are:", 1};
    if (!command->no_module)
        *next++ = (struct argp_child){&table_argp, 0, "Patterns and logging:", 2};
    if (command->scans)
        *next++ = (struct argp_child){&scan_argp, 0, NULL, 3};
    const struct argp argp = {command->options, parse_command, command->usage, command->help,
                              .children = children};
    init(options);
    g_autoptr(GError) error = NULL;
    if (command->operands == TAKES_FOREIGN_OPTIONS_AND_PROGRAM)
        argc = callgrind_options_take(&argp, argc, argv, options->passed_on);
    else if (command->operands == TAKES_PROGRAM)
        callgrind_options_refuse(&argp, argc, argv, &error);
    exit_on(error);
    g_autofree char *full_name = g_strconcat("rtldsig ", command->name, NULL);
    argv[0] = (char *)g_intern_string(full_name);
    argp_err_exit_status = EXIT_ERROR;
    argp_parse(&argp, argc, argv, command->operands >= TAKES_PROGRAM ? ARGP_IN_ORDER : 0, NULL,
               &(Parse){command, options, children});
}

void options_clear(Options *options)
{
    g_ptr_array_unref(options->session.pattern_files);
    g_hash_table_unref(options->given);
    g_ptr_array_unref(options->passed_on);
}
