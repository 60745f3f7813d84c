#include "engine/native/runtime/thread.h"

#include "engine/probe/platform.h"
#include "engine/probe/threads.h"

#include <time.h>

struct Runtime runtime;

int platform_thread_id(void)
{
    return (int)OWN_CALL(SYS_gettid);
}

uint64_t platform_time(void)
{
    struct timespec now = {0};
    OWN_CALL(SYS_clock_gettime, CLOCK_MONOTONIC, (long)&now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

Thread *thread_new(void)
{
    Thread *thread = threads_take_state(THREAD_SIZE);
    while (__atomic_load_n(&thread->is_in_use, __ATOMIC_ACQUIRE))
        OWN_CALL(SYS_sched_yield);
    platform_lock();
    if (!thread->tally.graph) {
        thread->older = runtime.newest_thread;
        runtime.newest_thread = thread;
    }
    threads_begin(runtime.graph, &thread->tally);
    platform_unlock();
    thread->is_in_use = true;
    thread->mode = 0;
    thread->cs = USER_CS;
    thread->rseq = 0;
    thread->pending.si_signo = 0;
    thread->alternate_stack = (stack_t){.ss_flags = SS_DISABLE};
    return thread;
}

void thread_take_signals(Thread *thread)
{
    stack_t ours = {.ss_sp = thread->signal_stack, .ss_size = sizeof thread->signal_stack};
    OWN_CALL(SYS_sigaltstack, (long)&ours);
}

void thread_end(Thread *thread)
{
    thread->cache = NULL;
    threads_end(&thread->tally);
    threads_keep_state(thread);
}
