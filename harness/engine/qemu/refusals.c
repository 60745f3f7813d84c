#include "engine/qemu/refusals.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>

enum {
    CLONE3 = 435, /* the same on every machine; libc falls back on clone */
    FIRST_REALTIME_SIGNAL = 32,
    LAST_SIGNAL = 64,
    NAMESPACES = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                 CLONE_NEWPID | CLONE_NEWNET
};

static const char no_seccomp[] = "refused the program's seccomp filter";

static const char *describe_prctl(uint64_t option)
{
    return option == PR_SET_SECCOMP           ? no_seccomp
           : option == PR_SET_CHILD_SUBREAPER ? "refused to make the program a subreaper"
           : option == PR_SET_SYSCALL_USER_DISPATCH
               ? "refused to hand the program its own system calls"
               : NULL;
}

/* QEMU would be held to these limits itself, so it reports success and does nothing. */
static const char *describe_limit(uint64_t resource)
{
    return resource == RLIMIT_AS      ? "ignored the program's new limit on its address space"
           : resource == RLIMIT_DATA  ? "ignored the program's new limit on its data"
           : resource == RLIMIT_STACK ? "ignored the program's new limit on its stack"
                                      : NULL;
}

static const char *describe_signal(uint64_t signal)
{
    return signal >= FIRST_REALTIME_SIGNAL && signal <= LAST_SIGNAL
               ? "refused to send one of the highest real-time signals"
               : NULL;
}

/* For a call that failed with EINVAL. */
static const char *describe_invalid(const LimitedSyscalls *limited, int64_t number,
                                    const uint64_t *arguments)
{
    if (number == limited->prctl)
        return describe_prctl(arguments[0]);
    if (number == limited->kill || number == limited->sigqueue || number == limited->tgkill)
        return describe_signal(arguments[number == limited->tgkill ? 2 : 1]);
    if ((number == limited->clone || number == limited->unshare) && arguments[0] & NAMESPACES)
        return "refused the program a new namespace";
    return NULL;
}

static bool is_unasked(const LimitedSyscalls *limited, int64_t number)
{
    for (size_t i = 0; i < G_N_ELEMENTS(limited->unasked); i++)
        if (number == limited->unasked[i])
            return true;
    return number == CLONE3;
}

static void warn_once(const char *what)
{
    static GHashTable *given;
    platform_lock();
    if (!given)
        given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_add(given, g_strdup(what)))
        channel_say(ASK_WARN, "QEMU %s, so the program may not behave as it does alone", what);
    platform_unlock();
}

void refusals_check(const LimitedSyscalls *limited, int64_t number, const uint64_t *arguments,
                    int64_t result)
{
    char missing[64];
    const char *what = NULL;
    if (result == -EINVAL) {
        what = describe_invalid(limited, number, arguments);
    } else if (result == -ENOSYS && number == limited->seccomp) {
        what = no_seccomp;
    } else if (result == -ENOSYS && !is_unasked(limited, number)) {
        g_snprintf(missing, sizeof missing, "refused an unknown syscall: %d", (int)number);
        what = missing;
    } else if (result == 0 && number == limited->setrlimit) {
        what = describe_limit(arguments[0]);
    } else if (result == 0 && number == limited->prlimit && arguments[2]) {
        what = describe_limit(arguments[1]);
    }
    if (what)
        warn_once(what);
}
