/*
 * A signal can come at any instruction of ours, but the program's handler must see the program's
 * own state. So it is delivered only at a Point, or on the way out of the runtime. Anywhere else
 * the thread is held: other signals are blocked, and it goes on to the next such place.
 *
 *     where the signal finds it     how it gets there
 *     at a Point                    it is there
 *     elsewhere in a cache or gate  the trap flag, one instruction at a time
 *     in a function of quick.c      that returns to a breakpoint, and then the trap flag
 *     in the rest of the runtime    gate_resume sees that it is held
 *     in a system call              the call returns, or is undone to be made again
 */
#ifndef ENGINE_NATIVE_RUNTIME_SIGNALS_H
#define ENGINE_NATIVE_RUNTIME_SIGNALS_H

#include "engine/native/runtime/cache.h"

/* Our handler, for every signal. */
void signals_handle(int number, siginfo_t *info, void *context);

/* Blocks signals for a step that must not be interrupted. False if one has come and must go first.
 */
bool signals_hold(Thread *thread);
void signals_release(Thread *thread);

/* Raises again the signals that came while the thread was held. */
void signals_resend_late(Thread *thread);

/* Returns only if a signal must go first, with NOT_MADE. */
long signals_serve_sigreturn(Thread *thread);

/* Runs the instruction at the thread's address where it stands. Returns only if a signal must go
 * first. */
void signals_step_in_place(Thread *thread, const ExitSite *site);

/* Lets the thread run on without the runtime. Returns only if a signal must go first. */
void signals_run_free(Thread *thread);

#endif
