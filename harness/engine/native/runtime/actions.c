#include "engine/native/runtime/actions.h"

#include "engine/native/runtime/signals.h"
#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

enum {
    SA_RESTORER = 0x04000000,
    SA_EXPOSE_TAGBITS = 0x800
};
static const uint64_t known_flags = SA_NOCLDSTOP | SA_NOCLDWAIT | SA_SIGINFO | SA_ONSTACK |
                                    SA_RESTART | SA_NODEFER | SA_RESETHAND | SA_RESTORER |
                                    SA_EXPOSE_TAGBITS;
static const uint64_t unblockable = SIGNAL_BIT(SIGKILL) | SIGNAL_BIT(SIGSTOP);

uint64_t actions_caught_by_default(void)
{
    static const uint64_t harmless =
        SIGNAL_BIT(SIGCHLD) | SIGNAL_BIT(SIGCONT) | SIGNAL_BIT(SIGURG) | SIGNAL_BIT(SIGWINCH) |
        SIGNAL_BIT(SIGTSTP) | SIGNAL_BIT(SIGTTIN) | SIGNAL_BIT(SIGTTOU);
    return channel_has(SETTING_ASK_AT_END) ? ~(harmless | unblockable) : OWN_SIGNALS;
}

static void tell_kernel(int number, const Action *action)
{
    OWN_CALL(SYS_rt_sigaction, number, (long)action, 0, sizeof action->mask);
}

/* Our handler writes to the program's stack, so it must be able to take a fault itself. */
static void install(int number, const Action *wanted)
{
    bool has_handler = wanted->handler > ACTION_IGNORE;
    Action ours = {
        (uintptr_t)signals_handle,
        SA_SIGINFO | SA_ONSTACK | SA_RESTORER |
            (SIGNAL_BIT(number) & MEMORY_FAULTS ? SA_NODEFER : 0) |
            (has_handler ? wanted->flags & (SA_RESTART | SA_NOCLDSTOP | SA_NOCLDWAIT) : SA_RESTART),
        OWN_PAGE + OWN_SIGRETURN, ~MEMORY_FAULTS};
    uint64_t caught = wanted->handler == ACTION_DEFAULT ? actions_caught_by_default() : OWN_SIGNALS;
    tell_kernel(number, has_handler || SIGNAL_BIT(number) & caught ? &ours : wanted);
}

void actions_take_back(const Settings *settings, uint64_t signals)
{
    for (int number = 1; number <= SIGNAL_COUNT; number++)
        if (signals & SIGNAL_BIT(number))
            install(number, &settings->actions[number]);
}

void actions_hand_over(const Settings *settings, uint64_t signals)
{
    for (int number = 1; number <= SIGNAL_COUNT; number++)
        if (signals & SIGNAL_BIT(number))
            tell_kernel(number, &settings->actions[number]);
}

void actions_start(Settings *settings, uint64_t shown)
{
    for (int number = 1; number <= SIGNAL_COUNT; number++)
        if (shown & SIGNAL_BIT(number))
            OWN_CALL(SYS_rt_sigaction, number, 0, (long)&settings->actions[number],
                     sizeof(uint64_t));
}

void actions_clear_handlers(Settings *settings)
{
    for (Action *action = settings->actions; action <= settings->actions + SIGNAL_COUNT; action++)
        *action =
            (Action){.handler = action->handler == ACTION_IGNORE ? ACTION_IGNORE : ACTION_DEFAULT};
    actions_take_back(settings, actions_caught_by_default());
}

void actions_set(Settings *settings, int number, Action action)
{
    platform_lock();
    settings->actions[number] = action;
    install(number, &action);
    platform_unlock();
}

long actions_serve(Settings *settings, const Syscall *call)
{
    int number = (int)call->words[1];
    uint64_t wanted = (uint64_t)call->words[2], asked = (uint64_t)call->words[3];
    Action action;
    if (call->words[4] != sizeof action.mask)
        return -EINVAL;
    if (wanted && !read_program(&action, wanted, sizeof action))
        return -EFAULT;
    if (number < 1 || number > SIGNAL_COUNT || (wanted && SIGNAL_BIT(number) & unblockable))
        return -EINVAL;
    platform_lock();
    Action old = settings->actions[number];
    if (wanted)
        actions_set(settings, number,
                    (Action){action.handler, action.flags & known_flags, action.restorer,
                             action.mask & ~unblockable});
    platform_unlock();
    return !asked || write_program(asked, &old, sizeof old) ? 0 : -EFAULT;
}

uint64_t actions_ignored(const Settings *settings)
{
    uint64_t ignored = 0;
    for (int number = 1; number <= SIGNAL_COUNT; number++)
        ignored |= settings->actions[number].handler == ACTION_IGNORE ? SIGNAL_BIT(number) : 0;
    return ignored;
}
