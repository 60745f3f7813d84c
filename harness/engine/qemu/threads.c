#include "engine/qemu/threads.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

#include <glib.h>
#include <pthread.h>

static uint64_t no_counts[FIRST_BLOCK];
static OrderFollower nobody = {.tally.counts = no_counts};
__thread OrderFollower *current = &nobody;
__thread uint64_t *current_counts = no_counts;
static __thread bool has_forked;
static __thread Token last_before_fork;

static struct {
    Graph *graph;
    OrderShared shared;
    GSList *idle; /* followers are used again with their counts, so memory follows live threads */
    uint32_t last_number;
    Map landing_pads; /* each plus one, by function and return address */
    pthread_key_t end;
} threads;

/* The command reads the exception table, so that threads share no file. */
static uint64_t landing_pad(const Function *function, uint64_t return_vaddr)
{
    uint64_t key = (uint64_t)function->id << 44 ^ return_vaddr;
    uintptr_t pad = (uintptr_t)map_get(&threads.landing_pads, key);
    if (pad)
        return pad - 1;
    platform_lock();
    pad = channel_ask((Asked){ASK_LANDING_PAD, function->record.object, .address = return_vaddr})
              .offset;
    map_put(&threads.landing_pads, &channel_memory, key, (void *)(pad + 1));
    platform_unlock();
    return pad;
}

OrderFollower *threads_follower(void)
{
    if (current != &nobody)
        return current;
    platform_lock();
    if (threads.idle) {
        current = threads.idle->data;
        threads.idle = g_slist_delete_link(threads.idle, threads.idle);
    } else {
        current = g_new0(OrderFollower, 1);
        current->shared = &threads.shared;
        tally_init(&current->tally, threads.graph);
    }
    current->tally.record->thread = ++threads.last_number;
    current->tally.record->is_waiting = false;
    platform_unlock();
    pthread_setspecific(threads.end, current);
    return current;
}

static void on_thread_end(void *follower G_GNUC_UNUSED)
{
    follow_order_end_thread(current);
    platform_lock();
    if (channel_has(SETTING_SEPARATE_THREADS))
        channel_ask((Asked){ASK_THREAD_END, .number = current->tally.number});
    current->tally.record->thread = 0;
    threads.idle = g_slist_prepend(threads.idle, current);
    platform_unlock();
    current = &nobody;
}

void threads_add_handler(uint64_t address)
{
    platform_lock();
    follow_order_add_handler(&threads.shared, &channel_memory, address);
    platform_unlock();
}

/* The parent runs on, so the child cannot read its place from the record that they share. */
static void before_fork(void)
{
    platform_lock();
    last_before_fork = follow_order_last(current);
}

static void after_fork_in_parent(void)
{
    has_forked = true;
    platform_unlock();
}

/* The other followers are left as they lie, so that a fork does not pay for them. */
static void after_fork_in_child(void)
{
    platform_unlock();
    if (current == &nobody)
        return;
    threads.idle = NULL;
    channel_reopen();
    graph_restart(threads.graph, &channel_process()->record);
    tally_restart(&current->tally);
    current->tally.record->thread = threads.last_number = 1;
    current->tally.counts[COUNT_POSITION] = last_before_fork;
}

bool threads_take_fork(void)
{
    bool answer = has_forked;
    has_forked = false;
    return answer;
}

bool threads_prepare(void)
{
    return pthread_key_create(&threads.end, on_thread_end) == 0 &&
           pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child) == 0;
}

void threads_start(Graph *graph)
{
    threads.graph = graph;
    threads.shared.landing_pad = landing_pad;
}
