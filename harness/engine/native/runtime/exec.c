#include "engine/native/runtime/exec.h"

#include "engine/native/runtime/actions.h"
#include "engine/native/runtime/limits.h"
#include "engine/native/runtime/platform.h"
#include "engine/native/runtime/signals.h"
#include "engine/probe/channel.h"
#include "engine/probe/process.h"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>

static const long ask_personality = 0xffffffff;

/* The program as the command can name it. False if there is none, as in most of a search of PATH.
 */
static bool name_program(const Syscall *call, char *name)
{
    bool is_at = call->words[0] == SYS_execveat;
    int directory = is_at ? (int)call->words[1] : AT_FDCWD;
    char path[PROTOCOL_TEXT];
    read_program_text((uint64_t)call->words[1 + is_at], path, sizeof path);
    if (*path == '/' || directory == AT_FDCWD)
        copy_text(name, PROTOCOL_TEXT, 0, path);
    else
        format_text(name, PROTOCOL_TEXT, "/dev/fd/%d%s%s", directory, *path ? "/" : "", path);
    return (is_at && !*path) || OWN_CALL(SYS_faccessat, directory, (long)path, F_OK) != -ENOENT;
}

/* Counts repeat only if addresses do, so the next program is laid out with no randomness. */
static long exec_followed(const Thread *thread, const Syscall *call, long personality)
{
    uint64_t ignored = actions_ignored(thread->settings) & OWN_SIGNALS;
    OWN_CALL(SYS_personality, personality | ADDR_NO_RANDOMIZE);
    limits_lift();
    actions_hand_over(thread->settings, ignored);
    long result = gate_syscall_anyway(call);
    actions_take_back(thread->settings, ignored);
    limits_lower(0);
    OWN_CALL(SYS_personality, personality);
    gate_tell_tracer(result);
    return result;
}

static long exec_unfollowed(const Thread *thread, const Syscall *call)
{
    uint64_t ignored = actions_ignored(thread->settings) & OWN_SIGNALS;
    limits_hand_over(thread->settings);
    actions_hand_over(thread->settings, ignored);
    long result = gate_syscall(call);
    actions_take_back(thread->settings, ignored);
    limits_lower(0);
    return result;
}

long exec_serve(Thread *thread, const Syscall *call)
{
    char name[PROTOCOL_TEXT];
    if (!name_program(call, name))
        return gate_syscall(call);
    if (!signals_hold(thread))
        return NOT_MADE;
    long personality = OWN_CALL(SYS_personality, ask_personality);
    Caller caller = {.borrower = thread->is_borrower ? platform_pid() : 0,
                     .thread = (int)OWN_CALL(SYS_gettid)};
    caller.carried[CARRIED_WANTS_FIXED_LAYOUT] = personality & ADDR_NO_RANDOMIZE;
    caller.carried[CARRIED_SIGNAL_MASK] = thread->mask;
    caller.carried[CARRIED_IGNORED_SIGNALS] = actions_ignored(thread->settings);
    limits_carry(thread->settings, caller.carried);
    if (channel_has(SETTING_FOLLOW_EXEC)) /* under Yama, an orphan may not be traced without this */
        OWN_CALL(SYS_prctl, PR_SET_PTRACER, channel_store()->command);
    bool is_followed = process_before_exec(&caller, name, -1, name);
    long result = is_followed ? exec_followed(thread, call, personality) : 0;
    signals_release(thread);
    if (!is_followed)
        result = exec_unfollowed(thread, call);
    process_exec_failed(caller.borrower);
    return result;
}
