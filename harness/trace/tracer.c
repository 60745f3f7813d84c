/*
 * PTRACE_O_EXITKILL ties the program's life to ours, so that even if we are killed no process is
 * left stopped or running into a breakpoint. Every signal that we can catch goes to the program.
 */
#include "trace/tracer.h"

#include "trace/process.h"
#include "util/child.h"

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
    Trace *trace;
    Inspector inspector;
    GHashTable *linkers; /* ElfFile -> its array of Exit */
    pid_t first;         /* 0 once it has ended */
    GHashTable *threads; /* tid -> Process, a reference for each */
    GHashTable *early; /* tid -> wait status, of new threads whose parent has yet to tell of them */
} Tracer;

static bool seize(pid_t child, GError **error)
{
    long options = PTRACE_O_EXITKILL | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE |
                   PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
    return ptrace(PTRACE_SEIZE, child, NULL, options) == 0 ||
           fail(error,
                "ptrace was refused (%s): another tracer may be attached, or "
                "kernel.yama.ptrace_scope or a container's seccomp policy forbids it",
                g_strerror(errno));
}

static Process *process_of(const Tracer *tracer, pid_t tid)
{
    return g_hash_table_lookup(tracer->threads, GINT_TO_POINTER(tid));
}

static void resume(pid_t tid, int signal_number)
{
    ptrace(PTRACE_CONT, tid, NULL, (long)signal_number);
}

static pid_t event_thread(pid_t tid)
{
    unsigned long message = 0;
    ptrace(PTRACE_GETEVENTMSG, tid, NULL, &message);
    return (pid_t)message;
}

static GArray *scan_for_exits(const Trace *trace, ElfFile *linker, GError **error)
{
    const char *arch = session_arch(trace->session, linker);
    if (g_strcmp0(arch, "amd64") != 0 && g_strcmp0(arch, "x86") != 0) {
        (void)fail(error, "trace runs amd64 and i386 programs only");
        return NULL;
    }
    g_autoptr(Scan) scan = scan_object(trace->session, linker, error);
    if (!scan)
        return NULL;
    trace->on_scan(trace->user, scan);
    GArray *exits = scan->status != RTLDSIG_UNRECOGNISED || scan_require_found(scan, error)
                        ? exits_of_scan(scan, error)
                        : NULL;
    session_unmap(trace->session, linker);
    return exits;
}

static bool arm(Tracer *tracer, Process *process, GError **error)
{
    LoadedObject linker = process_open(process, &tracer->inspector, error);
    if (!linker.file)
        return false;
    GArray *known = g_hash_table_lookup(tracer->linkers, linker.file);
    g_autoptr(GArray) exits =
        known ? g_array_ref(known) : scan_for_exits(tracer->trace, linker.file, error);
    if (!exits)
        return false;
    if (!known && linker.on_disk)
        g_hash_table_insert(tracer->linkers, linker.file, g_array_ref(exits));
    process->exits = exits_plant(exits, process->subject->space, process->pid, error);
    return process->exits != NULL;
}

/* A thread that is killed leaves its stop at once, and then nothing of it can be read. */
static bool is_still_stopped(pid_t tid)
{
    siginfo_t info;
    return ptrace(PTRACE_GETSIGINFO, tid, NULL, &info) == 0;
}

static void on_exec(Tracer *tracer, pid_t pid)
{
    Trace *trace = tracer->trace;
    g_hash_table_remove(tracer->threads, GINT_TO_POINTER(event_thread(pid)));
    trace->started = true;
    Process *process = process_new(pid);
    g_hash_table_insert(tracer->threads, GINT_TO_POINTER(pid), process);
    g_autoptr(GError) error = NULL;
    if (!arm(tracer, process, &error)) {
        if (is_still_stopped(pid))
            trace->on_miss(trace->user, pid, error);
    } else if (pid == tracer->first) {
        g_free(trace->eager_because);
        trace->eager_because = process_why_eager(process);
    }
}

/*
 * The exit that a thread has come to. Its breakpoint's SIGTRAP may have merged with one that was
 * sent, but nothing else leaves a thread in the middle of the instruction.
 */
static const Exit *exit_reached(const Process *process, uint64_t pc, const siginfo_t *info)
{
    const Exit *passed = info->si_signo == SIGTRAP ? exits_find(process->exits, pc - 1) : NULL;
    if (passed && (info->si_code == SI_KERNEL || passed->length > 1))
        return passed;
    /* A signal just before the exit would overwrite what the PLT pushed, so the exit goes first. */
    return exits_find(process->exits, pc);
}

/* Returns the signal to deliver. */
static int on_signal(Tracer *tracer, Process *process, pid_t tid, int number)
{
    struct user_regs_struct registers;
    siginfo_t info;
    if (!process->exits || ptrace(PTRACE_GETREGS, tid, NULL, &registers) < 0 ||
        ptrace(PTRACE_GETSIGINFO, tid, NULL, &info) < 0)
        return number;
    const Exit *exit = exit_reached(process, registers.rip, &info);
    if (!exit)
        return number;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(StackFrame));
    Bind bind = {.pid = process->pid, .tid = tid, .resolver = exit->resolver, .stack = stack};
    bool is_bind =
        exits_take(exit, process->subject ? process->subject->space : NULL, &registers) &&
        process_describe_bind(process, &tracer->inspector, exit, &registers, &bind);
    /* This fails for a thread that was killed meanwhile, and so was not read in full. */
    if (ptrace(PTRACE_SETREGS, tid, NULL, &registers) == 0 && is_bind)
        tracer->trace->on_bind(tracer->trace->user, &bind);
    return number == SIGTRAP && info.si_code == SI_KERNEL ? 0 : number;
}

static void on_group_stop(const Tracer *tracer, pid_t tid, int number)
{
    if (number == SIGTRAP) { /* not one: a new thread, or the end of a stop */
        resume(tid, 0);
        return;
    }
    ptrace(PTRACE_LISTEN, tid, NULL, NULL);
    if (tid == tracer->first || !tracer->first)
        child_mirror_stop(number);
}

static void on_new_thread(Tracer *tracer, Process *parent, pid_t tid)
{
    void *key = GINT_TO_POINTER(tid), *early_status;
    bool seen = g_hash_table_steal_extended(tracer->early, key, NULL, &early_status);
    if (!tid || (seen && !WIFSTOPPED(GPOINTER_TO_INT(early_status))))
        return;
    g_autoptr(GError) error = NULL;
    g_hash_table_insert(tracer->threads, key,
                        process_for_new_thread(parent, &tracer->inspector, tid, &error));
    if (error && !space_process_has_ended(tid))
        tracer->trace->on_miss(tracer->trace->user, tid, error);
    if (seen)
        on_group_stop(tracer, tid, WSTOPSIG(GPOINTER_TO_INT(early_status)));
}

static void on_end(Tracer *tracer, pid_t tid, int status)
{
    g_hash_table_remove(tracer->threads, GINT_TO_POINTER(tid));
    if (tid != tracer->first)
        return;
    tracer->trace->status = status;
    tracer->first = 0;
}

static void on_change(Tracer *tracer, pid_t tid, int status)
{
    Process *process = process_of(tracer, tid);
    int event = status >> 16;
    if (!process && event != PTRACE_EVENT_EXEC) {
        g_hash_table_insert(tracer->early, GINT_TO_POINTER(tid), GINT_TO_POINTER(status));
    } else if (!WIFSTOPPED(status)) {
        on_end(tracer, tid, status);
    } else if (event == PTRACE_EVENT_STOP) {
        on_group_stop(tracer, tid, WSTOPSIG(status));
    } else if (event == PTRACE_EVENT_EXEC) {
        on_exec(tracer, tid);
        resume(tid, 0);
    } else if (event) {
        on_new_thread(tracer, process, event_thread(tid));
        resume(tid, 0);
    } else {
        resume(tid, on_signal(tracer, process, tid, WSTOPSIG(status)));
    }
}

/* Once the program itself has ended, what it left running stands in for it. */
static void pass_on(const Tracer *tracer, ChildSignal received)
{
    if (tracer->first) {
        child_pass_on(tracer->first, received);
        return;
    }
    GHashTableIter threads;
    void *tid, *process;
    for (g_hash_table_iter_init(&threads, tracer->threads);
         g_hash_table_iter_next(&threads, &tid, &process);)
        if (GPOINTER_TO_INT(tid) == ((Process *)process)->pid)
            child_pass_on(GPOINTER_TO_INT(tid), received);
}

static void follow(Tracer *tracer)
{
    bool told = false;
    while (g_hash_table_size(tracer->threads)) {
        ChildSignal received = child_next_signal();
        if (received.number)
            pass_on(tracer, received);
        int status;
        for (pid_t tid; (tid = waitpid(-1, &status, __WALL | WNOHANG)) > 0;)
            on_change(tracer, tid, status);
        if (!tracer->first && g_hash_table_size(tracer->threads) && !told) {
            tracer->trace->on_outlived(tracer->trace->user);
            told = true;
        }
    }
}

bool tracer_run(Trace *trace, const char *path, char **argv, GError **error)
{
    pid_t child = child_start(path, argv, NULL, seize, error);
    if (child < 0)
        return false;
    trace->pid = child;
    /* Each process takes a descriptor. The program has started, and keeps its own limit. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    Tracer tracer = {
        .trace = trace,
        .first = child,
        .linkers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .threads = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)process_unref),
        .early = g_hash_table_new(NULL, NULL)};
    inspector_init(&tracer.inspector);
    g_hash_table_insert(tracer.threads, GINT_TO_POINTER(child), process_new(child));
    follow(&tracer);
    g_hash_table_unref(tracer.early);
    g_hash_table_unref(tracer.threads);
    g_hash_table_unref(tracer.linkers);
    inspector_clear(&tracer.inspector);
    return trace->started || child_check_exec(path, error);
}
