/*
 * The shim for callgrind_control, which finds its processes through vgdb and so sees none of ours.
 * This serves ours, and leaves the others to the real one.
 */
#include "cli/commands.h"
#include "cli/valgrind/roster.h"
#include "engine/control_message.h"
#include "external/valgrind_program.h"
#include "report/messages.h"
#include "util/input.h"
#include "util/text.h"

#include <signal.h>

#define NONE_FOUND "No active callgrind runs detected.\n"

enum {
    ONLY_LIST = CONTROL_ACTIONS,
    KILL
};

typedef struct {
    int action; /* a ControlAction, or one of the above */
    const char *label, *prefix;
    const char *unserved; /* a word that only the real one understands, or NULL */
    GPtrArray *options;   /* all words but the targets */
    GPtrArray *targets;   /* process ids, or the ends of programs' names */
} Order;

static bool is(const char *word, const char *pattern)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

/* `value` is what follows '=', or else the next word if that starts like a name, or else "". */
static void take_option(Order *order, const char *word, const char *value)
{
    if (is(word, "(-d|--dump)(=|$)"))
        order->action = CONTROL_DUMP;
    else if (is(word, "(-i|--instr)(=|$)") && is(value, "(on|off)$"))
        order->action = g_str_equal(value, "on") ? CONTROL_ON : CONTROL_OFF;
    else if (is(word, "(-z|--zero)$"))
        order->action = CONTROL_ZERO;
    else if (is(word, "(-k|--kill)$"))
        order->action = KILL;
    else if (is(word, "(-s|--stat|-e)$"))
        order->action = CONTROL_STATUS;
    else if (is(word, "--vgdb-prefix="))
        order->prefix = value;
    else if (!g_str_equal(word, "-v"))
        order->unserved = word;
    if (is(word, "-d|--dump"))
        order->label = value;
}

static void read_order(Order *order, char **words)
{
    for (; *words; words++) {
        const char *word = *words, *equals = strchr(word, '=');
        g_ptr_array_add(*word == '-' ? order->options : order->targets, *words);
        if (*word != '-')
            continue;
        bool takes_next =
            is(word, "(-[dei]|--dump|--instr)$") && words[1] && is(words[1], "[A-Za-z_]");
        if (takes_next)
            g_ptr_array_add(order->options, *++words);
        take_option(order, word, takes_next ? *words : equals ? equals + 1 : "");
    }
}

static bool serve(const Order *order, pid_t pid, GString *out, GError **error)
{
    if (order->unserved)
        return fail(error, "%s needs the real Valgrind; start the run with --vgdb=yes",
                    order->unserved);
    /* The connection also shows that the id is still one of this user's runs. */
    int fd = control_connect(pid);
    if (fd < 0)
        return fail(error, "cannot reach process %d: %s", pid, g_strerror(errno));
    bool only_checks = order->action >= CONTROL_ACTIONS;
    g_autofree char *reply = control_ask(
        fd, only_checks ? CONTROL_STATUS : (ControlAction)order->action, order->label, error);
    if (reply && order->action == KILL)
        kill(pid, SIGKILL);
    if (reply && order->action != ONLY_LIST)
        g_string_append_printf(out, "  %s", order->action == CONTROL_STATUS ? reply : "OK.\n");
    return reply != NULL;
}

/* Whether the process is meant. The targets that mean it are taken out of `unmatched`. */
static bool is_meant(const Order *order, pid_t pid, const char *program, GPtrArray *unmatched)
{
    g_autofree char *number = g_strdup_printf("%d", pid);
    bool is_named = false;
    for (guint i = 0; i < order->targets->len; i++) {
        char *target = order->targets->pdata[i];
        if (g_str_equal(target, number) || (program && g_str_has_suffix(program, target))) {
            g_ptr_array_remove(unmatched, target);
            is_named = true;
        }
    }
    return is_named || !order->targets->len;
}

/* Returns whether all went well. With no target, a process that has just ended is no failure. */
static bool serve_ours(const Order *order, GPtrArray *unmatched, GString *out)
{
    bool is_done = true;
    g_autoptr(GArray) pids = roster_list(order->prefix);
    for (guint i = 0; i < pids->len; i++) {
        pid_t pid = g_array_index(pids, pid_t, i);
        g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", pid);
        g_auto(GStrv) words = input_read_words(path);
        if (!is_meant(order, pid, words[0], unmatched))
            continue;
        g_autofree char *command = g_strjoinv(" ", words);
        text_append_line(out, "PID %d: %s", pid, command);
        g_autoptr(GError) error = NULL;
        if (!serve(order, pid, out, &error)) {
            text_append_line(out, "  Error: %s", error->message);
            is_done &= !order->targets->len && !order->unserved;
        }
    }
    return is_done;
}

static void serve_others(char *real, const Order *order, GPtrArray *targets, GString *out)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, real);
    g_ptr_array_extend(argv, targets, NULL, NULL); /* first, so that none is taken for a label */
    g_ptr_array_extend(argv, order->options, NULL, NULL);
    g_ptr_array_add(argv, NULL);
    g_autofree char *output = NULL;
    if (g_spawn_sync(NULL, (char **)argv->pdata, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL) &&
        !(out->len && g_str_equal(output, NONE_FOUND)))
        g_string_append(out, output);
}

static int run(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    Order order = {ONLY_LIST, "", .options = given, .targets = targets};
    read_order(&order, options->operands);
    g_autoptr(GPtrArray) unmatched = g_ptr_array_copy(targets, NULL, NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    bool is_question = order.unserved && is(order.unserved, "(-h|--help|--version)$");
    bool is_done = is_question || serve_ours(&order, unmatched, out);
    g_autofree char *real = valgrind_find_program("callgrind_control");
    if (real && (unmatched->len || !targets->len))
        serve_others(real, &order, unmatched, out);
    else if (is_question)
        (void)fail(error, "the real callgrind_control is not in PATH; see 'rtldsig help control'");
    else if (unmatched->len)
        (void)fail(error, "no run of Callgrind has the id or name '%s'",
                   (char *)unmatched->pdata[0]);
    else if (!out->len)
        g_string_append(out, NONE_FOUND);
    return print_result(out, *error ? NULL : error) && is_done ? EXIT_SUCCESS : EXIT_ERROR;
}

const Command callgrind_control_shim = {.name = "callgrind_control", .run = run};
