#include "cli/commands.h"

enum {
    OPTION_QUIET = 'q',
    OPTION_CLEAN_ENV = FIRST_OWN_OPTION,
    OPTION_COLLECT_ATSTART,
    OPTION_COLLECT_SYSTIME,
    OPTION_CPU,
    OPTION_DOT,
    OPTION_DUMP_AFTER,
    OPTION_DUMP_BEFORE,
    OPTION_DUMP_INSTR,
    OPTION_ENGINE,
    OPTION_ENV,
    OPTION_FAIR_SCHED,
    OPTION_HTML,
    OPTION_INSTR_ATSTART,
    OPTION_NO_RESOLVER,
    OPTION_NO_SOURCE,
    OPTION_QEMU,
    OPTION_SEPARATE_THREADS,
    OPTION_STABLE,
    OPTION_STACKS,
    OPTION_TOGGLE_COLLECT,
    OPTION_TOP,
    OPTION_TRACE_CHILDREN,
    OPTION_ZERO_BEFORE
};

static const struct argp_option own_options[] = {
    {"output", OPTION_OUTPUT, "FILE", 0,
     "Write the profile to FILE, and a child's to FILE.PID; %p is the process id (default: "
     "callgrind.out.%p)",
     0},
    {"dot", OPTION_DOT, "FILE", 0, "Also draw the hot part of the graph, for Graphviz", 0},
    {"html", OPTION_HTML, "FILE", 0,
     "Also write a page with a flame graph and source, for a browser; implies --stacks", 0},
    {"no-source", OPTION_NO_SOURCE, NULL, 0, "Leave source code out of the page", 0},
    {"top", OPTION_TOP, "N", 0, "Show N functions in the summary", 0},
    {"quiet", OPTION_QUIET, NULL, 0, "Print no summary, only warnings", 0},
    {"engine", OPTION_ENGINE, "native|valgrind|qemu", 0,
     "What runs the program (default: the first that can run the program)", 0},
    {"cpu", OPTION_CPU, "native|x86-64|x86-64-v2|x86-64-v3|x86-64-v4", 0,
     "What cpuid says (default: native)", 0},
    {"fair-sched", OPTION_FAIR_SCHED, "yes", 0,
     "As in Callgrind; threads are always treated fairly", 0},
    {"qemu", OPTION_QEMU, "PATH", 0, "Use this user-mode emulator", 0},
    {"trace-children", OPTION_TRACE_CHILDREN, "yes|no", 0, "Follow each exec", 0},
    {"toggle-collect", OPTION_TOGGLE_COLLECT, "GLOB", 0,
     "Count only inside the functions that match (repeatable)", 0},
    {"collect-atstart", OPTION_COLLECT_ATSTART, "yes|no", 0,
     "no: count only from CALLGRIND_TOGGLE_COLLECT", 0},
    {"instr-atstart", OPTION_INSTR_ATSTART, "yes|no", 0,
     "no: follow the program only from CALLGRIND_START_INSTRUMENTATION or 'rtldsig control PID on'",
     0},
    {"dump-before", OPTION_DUMP_BEFORE, "GLOB", 0,
     "Write a dump at each call of a function that matches (repeatable)", 0},
    {"dump-after", OPTION_DUMP_AFTER, "GLOB", 0,
     "Write a dump when such a function returns (repeatable)", 0},
    {"zero-before", OPTION_ZERO_BEFORE, "GLOB", 0,
     "Zero the counts when such a function is called (repeatable)", 0},
    {"stacks", OPTION_STACKS, NULL, 0, "Also record whole stacks, for true flame graphs", 0},
    {"collect-systime", OPTION_COLLECT_SYSTIME, "yes|no|msec|usec", 0,
     "Count and time system calls, as sysCount and sysTime; yes means milliseconds", 0},
    {"separate-threads", OPTION_SEPARATE_THREADS, "yes|no", 0, "Write FILE-NN for each thread", 0},
    {"dump-instr", OPTION_DUMP_INSTR, "yes|no", 0, "Give the cost of each instruction", 0},
    {"stable", OPTION_STABLE, NULL, 0,
     "Give the same count anywhere: --clean-env, --cpu x86-64-v3 and fixed random bytes. Such a "
     "run must never make real keys",
     0},
    {"clean-env", OPTION_CLEAN_ENV, NULL, 0, "Give the program a small fixed environment", 0},
    {"env", OPTION_ENV, "NAME=VALUE", 0, "Set a variable for the program (repeatable)", 0},
    {"no-resolver", OPTION_NO_RESOLVER, NULL, 0, "Ignore the trampolines' exits, to see the fault",
     0},
    {0}};

#ifdef HAVE_PROFILER
#include "cli/profile_run.h"
#include "engine/native/handover.h"
#include "object/sysroot.h"
#include "report/messages.h"
#include "report/write_summary.h"
#include "util/child.h"

/* Sets *flag if the option is `answer`, and clears it if it is the other. */
static bool read_yes_no(const Options *options, int key, bool answer, bool *flag, GError **error)
{
    const char *text = options_text(options, key);
    if (!text)
        return true;
    bool is_yes = g_ascii_strcasecmp(text, "yes") == 0;
    *flag = is_yes == answer;
    const struct argp_option *option = own_options;
    while (option->key != key)
        option++;
    return is_yes || g_ascii_strcasecmp(text, "no") == 0 ||
           fail(error, "--%s takes yes or no, not '%s'", option->name, text);
}

static bool read_engine(const Options *options, RunRequest *request, GError **error)
{
    static const Engine *const engines[] = {&native_engine, &valgrind_engine, &qemu_engine};
    const char *name = options_text(options, OPTION_ENGINE);
    for (size_t i = 0; name && i < G_N_ELEMENTS(engines); i++)
        if (g_ascii_strcasecmp(name, engines[i]->name) == 0)
            request->engine = engines[i];
    if (name && !request->engine)
        return fail(error, "--engine takes native, valgrind or qemu, not '%s'", name);
    if (!request->executable && !sysroot_chosen())
        return true;
    if (request->engine && request->engine != &qemu_engine)
        return fail(error, "--qemu and --sysroot need --engine qemu");
    request->engine = &qemu_engine;
    return true;
}

static bool read_cpu(const Options *options, RunRequest *request, GError **error)
{
    static const char *const levels[] = CPU_LEVEL_NAMES;
    const char *name = options_text(options, OPTION_CPU);
    const char *option = name ? "--cpu" : "--stable";
    name = !name && request->is_stable ? "x86-64-v3" : name;
    while (name && g_ascii_strcasecmp(name, levels[request->cpu_level]) != 0)
        if (++request->cpu_level == G_N_ELEMENTS(levels))
            return fail(error,
                        "--cpu takes native, x86-64, x86-64-v2, x86-64-v3 or x86-64-v4, not '%s'",
                        name);
    if (!name)
        return true;
    if (request->is_stable && !request->cpu_level)
        return fail(error, "--stable needs a fixed level, not --cpu native");
    if (request->engine && request->engine != &native_engine)
        return fail(error, "%s needs --engine native; for QEMU, set QEMU_CPU", option);
    request->engine = &native_engine;
    return native_has_level(request->cpu_level) ||
           fail(error, "%s: this processor lacks some of %s", option, name);
}

static bool check_fair_sched(const Options *options, GError **error)
{
    const char *value = options_text(options, OPTION_FAIR_SCHED);
    return !value || !g_ascii_strcasecmp(value, "yes") || !g_ascii_strcasecmp(value, "try") ||
           fail(error, "--fair-sched takes yes or try, not '%s': threads are always treated fairly",
                value);
}

static bool read_systime(const Options *options, RunRequest *request, GError **error)
{
    static const struct {
        const char *name;
        uint64_t nanoseconds;
    } units[] = {{"no", 0}, {"yes", 1000000}, {"msec", 1000000}, {"usec", 1000}};
    const char *name = options_text(options, OPTION_COLLECT_SYSTIME);
    for (size_t i = 0; name && i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(name, units[i].name) == 0) {
            request->syscall_unit = units[i].nanoseconds;
            return true;
        }
    return !name || fail(error, "--collect-systime takes yes, no, msec or usec, not '%s'", name);
}

static char **make_environment(const Options *options, GError **error)
{
    static char *clean[] = {"PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C", "TZ=UTC0", NULL};
    g_auto(GStrv) environment =
        g_strdupv(options_flag(options, OPTION_CLEAN_ENV) || options_flag(options, OPTION_STABLE)
                      ? clean
                      : child_environment());
    const GPtrArray *settings = options_values(options, OPTION_ENV);
    for (guint i = 0; settings && i < settings->len; i++) {
        g_auto(GStrv) parts = g_strsplit(settings->pdata[i], "=", 2);
        if (!parts[1] || !*parts[0]) {
            (void)fail(error, "--env takes NAME=VALUE, not '%s'", (const char *)settings->pdata[i]);
            return NULL;
        }
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    return g_steal_pointer(&environment);
}

static int run(const Options *options, GError **error)
{
    g_auto(GStrv) environment = make_environment(options, error);
    const char *output = options_text(options, OPTION_OUTPUT);
    ProfileOutputs outputs = {.output = output ? output : "callgrind.out.%p",
                              .dot = options_text(options, OPTION_DOT),
                              .html = options_text(options, OPTION_HTML),
                              .omits_source = options_flag(options, OPTION_NO_SOURCE),
                              .is_quiet = options_flag(options, OPTION_QUIET)};
    RunRequest request = {.session = options->session,
                          .command = options->operands,
                          .environment = environment,
                          .executable = options_text(options, OPTION_QEMU),
                          .toggles = options_values(options, OPTION_TOGGLE_COLLECT),
                          .zeroes_before = options_values(options, OPTION_ZERO_BEFORE),
                          .dumps_before = options_values(options, OPTION_DUMP_BEFORE),
                          .dumps_after = options_values(options, OPTION_DUMP_AFTER),
                          .records_stacks = options_flag(options, OPTION_STACKS) || outputs.html,
                          .is_stable = options_flag(options, OPTION_STABLE),
                          .ignores_exits = options_flag(options, OPTION_NO_RESOLVER),
                          .starts_uncollected = options_flag(options, OPTION_TOGGLE_COLLECT)};
    if (environment && read_engine(options, &request, error) &&
        read_cpu(options, &request, error) && check_fair_sched(options, error) &&
        read_systime(options, &request, error) &&
        options_count(options, OPTION_TOP, "--top", SUMMARY_TOP, &outputs.top, error) &&
        read_yes_no(options, OPTION_TRACE_CHILDREN, true, &request.follows_exec, error) &&
        read_yes_no(options, OPTION_SEPARATE_THREADS, true, &request.separates_threads, error) &&
        read_yes_no(options, OPTION_DUMP_INSTR, true, &request.has_addresses, error) &&
        read_yes_no(options, OPTION_COLLECT_ATSTART, false, &request.starts_uncollected, error) &&
        read_yes_no(options, OPTION_INSTR_ATSTART, false, &request.starts_uninstrumented, error) &&
        (outputs.html || !outputs.omits_source || fail(error, "--no-source goes with --html"))) {
        if (request.is_stable)
            message_print("warning: --stable gives the program random bytes that anyone can "
                          "predict; never let it make real keys");
        profile_run(&request, &outputs, error);
    }
    return EXIT_ERROR;
}
#else
static int run(const Options *options G_GNUC_UNUSED, GError **error)
{
    return fail(error, "profile works only on a 64-bit machine");
}
#endif

const Command profile_command = {
    .name = "profile",
    .summary = "profile a native or foreign program",
    .usage = "-- PROG [ARG...]",
    .help = "Count the calls and instructions of a program, and "
            "write them in Callgrind's format.\v"
            "Examples:\n"
            "  rtldsig profile -o gzip.out -- gzip -9 -k big.tar\n"
            "  rtldsig profile --trace-children=yes -- make -j2\n"
            "  rtldsig profile --toggle-collect='parse*' -- ./app\n"
            "  rtldsig profile --sysroot /srv/board --dot app.dot -- ./app",
    .options = own_options,
    .repeatable = (const int[]){OPTION_TOGGLE_COLLECT, OPTION_DUMP_BEFORE, OPTION_DUMP_AFTER,
                                OPTION_ZERO_BEFORE, OPTION_ENV, 0},
    .operands = TAKES_PROGRAM,
    .scans = true,
    .run = run,
};
