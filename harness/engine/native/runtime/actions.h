/*
 * The program's signal handlers, which the kernel knows only as ours. We also keep a handler for
 * each signal that an instruction can raise, whatever the program wants, since we need those
 * ourselves.
 */
#ifndef ENGINE_NATIVE_RUNTIME_ACTIONS_H
#define ENGINE_NATIVE_RUNTIME_ACTIONS_H

#include "engine/native/runtime/thread.h"

#define SIGNAL_BIT(number) (UINT64_C(1) << ((number)-1))
#define MEMORY_FAULTS (SIGNAL_BIT(SIGSEGV) | SIGNAL_BIT(SIGBUS))
#define OWN_SIGNALS (MEMORY_FAULTS | SIGNAL_BIT(SIGILL) | SIGNAL_BIT(SIGFPE) | SIGNAL_BIT(SIGTRAP))

enum {
    ACTION_DEFAULT,
    ACTION_IGNORE
};

/*
 * The signals that come to our handler though their action is the default: our own, and with
 * SETTING_ASK_AT_END all that would end the process.
 */
uint64_t actions_caught_by_default(void);

/* Reads what the kernel has. A signal that is not `shown` seems to have its default action. */
void actions_start(Settings *settings, uint64_t shown);

/* In a process whose handlers the kernel has just reset, as for an exec. */
void actions_clear_handlers(Settings *settings);

void actions_set(Settings *settings, int number, Action action);
long actions_serve(Settings *settings, const Syscall *call);

/* Gives the kernel the program's own action, for each signal in a set; or takes it back. */
void actions_hand_over(const Settings *settings, uint64_t signals);
void actions_take_back(const Settings *settings, uint64_t signals);

/* The signals that the program ignores, which an exec must pass on. */
uint64_t actions_ignored(const Settings *settings);

#endif
