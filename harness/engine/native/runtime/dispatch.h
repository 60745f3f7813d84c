/* The long way from one piece of generated code to the next. */
#ifndef ENGINE_NATIVE_RUNTIME_DISPATCH_H
#define ENGINE_NATIVE_RUNTIME_DISPATCH_H

#include "engine/native/runtime/cache.h"
#include "engine/probe/requests.h"

/* gates.S calls these two. The first does what a site asks, and leaves the next `address`. */
void dispatch(Thread *thread);
void dispatch_resume(Thread *thread);

/* The thread has run an instruction in place, and its `address` is the next. */
void dispatch_after_step(Thread *thread, const ExitSite *site);

/* The thread will not run the block's instructions from `index` on, so only those before it count.
 */
void dispatch_cut_block(Thread *thread, Block *block, unsigned index, bool is_counted);

/* Needs the lock. */
void dispatch_flush(void);

/* Starts or stops instrumenting, if that is the outcome. */
void dispatch_obey(RequestOutcome outcome);

/* Ends the profile, and lets every thread run on without us. `cause` follows "since". */
void dispatch_give_up(const char *cause);

#endif
