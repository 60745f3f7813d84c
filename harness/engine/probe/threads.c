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
