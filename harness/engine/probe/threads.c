#include "engine/probe/threads.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

typedef struct Idle {
    void *state;
    struct Idle *next;
} Idle;

static Idle *idle;
static uint32_t last_number;

void threads_begin(Graph *graph, Tally *tally)
{
    platform_lock();
    if (!tally->graph)
        tally_init(tally, graph);
    tally_make_room(tally);
    tally_collect(tally, graph->collects_at_start);
    tally->record->thread = ++last_number;
    tally->record->is_waiting = false;
    tally->record->thread_id = 0;
    platform_unlock();
}

void threads_end(Tally *tally)
{
    platform_lock(); /* another thread may be reading the stack */
    tally_drop_stack(tally);
    platform_unlock();
    if (channel_has(SETTING_SEPARATE_THREADS))
        channel_ask((Asked){ASK_THREAD_END, .number = tally->number});
    tally->record->thread = 0;
}

SyscallStart threads_before_syscall(Tally *tally, uint32_t block)
{
    if (!tally->record->thread_id && channel_has(SETTING_SEPARATE_THREADS))
        tally->record->thread_id = platform_thread_id();
    tally->record->is_waiting = true;
    return (SyscallStart){block, block && channel_store()->syscall_unit ? platform_time() : 0,
                          channel_delay()};
}

/* The time is the number of ticks that fall within the call, so that short calls add up right. */
void threads_after_syscall(Tally *tally, SyscallStart start)
{
    uint64_t unit = channel_store()->syscall_unit;
    tally->record->is_waiting = false;
    if (!start.time)
        return;
    uint64_t end = platform_time();
    Delay delay = channel_delay(); /* such as the command's reading of a library that was mapped */
    if (delay.time != start.delay.time && delay.thread == platform_thread_id())
        end -= delay.time - (delay.thread == start.delay.thread ? start.delay.time : 0);
    if (start.time < channel_process()->timed_from)
        start.time = channel_process()->timed_from;
    tally_count_syscall(tally, start.block, end > start.time ? end / unit - start.time / unit : 0);
}

void *threads_take_state(size_t size)
{
    platform_lock();
    Idle *first = idle;
    void *state = first ? first->state : platform_allocate(size);
    if (first) {
        idle = first->next;
        platform_release(first, sizeof *first);
    }
    platform_unlock();
    return state;
}

void threads_keep_state(void *state)
{
    platform_lock();
    Idle *first = platform_allocate(sizeof *first);
    *first = (Idle){state, idle};
    idle = first;
    platform_unlock();
}

/* The other threads' state is left as it lies, so that a fork does not pay for it. */
void threads_restart(Tally *tally)
{
    idle = NULL;
    tally_restart(tally);
    tally->record->thread = last_number = 1;
}
