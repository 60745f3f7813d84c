#include "cli/out_of_memory.h"

#include "profile/read_callgrind.h"
#include "util/text.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* Made in advance, since there will be no memory to make it with. */
static char *message;

G_GNUC_NORETURN static void give_up(void)
{
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_ERROR);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *text, void *user)
{
    if (!text || strstr(text, "failed to allocate"))
        give_up();
    g_log_default_handler(domain, level, text, user);
}

/* With no memory even to format its error, GLib aborts, or recurses until the stack runs out. */
static void on_crash(int number)
{
    if (errno == ENOMEM)
        give_up();
    raise(number);
}

static void *allocate_for_json(size_t size)
{
    return g_malloc(size);
}

static void append_limit(GString *text, int resource, const char *option)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        g_string_append_printf(text, "; 'ulimit %s' limits it to %ju KiB", option,
                               (uintmax_t)limit.rlim_cur / 1024);
}

void out_of_memory_blame(const char *path)
{
    g_autofree char *name = text_escape(read_callgrind_name(path));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "rtldsig: %s: out of memory", name);
    append_limit(text, RLIMIT_AS, "-v");
    append_limit(text, RLIMIT_DATA, "-d");
    g_autofree char *previous = message;
    message = g_string_free(g_string_append_c(text, '\n'), FALSE);
    if (previous)
        return;
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    static char signal_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_RESETHAND | SA_ONSTACK};
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
    /* With its own allocator, Jansson would leave out of the output whatever did not fit. */
    json_set_alloc_funcs(allocate_for_json, g_free);
}
