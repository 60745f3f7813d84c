#include "engine/qemu/followers.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"
#include "engine/probe/process.h"
#include "engine/probe/threads.h"

#include <glib.h>
#include <pthread.h>

static uint64_t no_counts[FIRST_BLOCK];
static OrderFollower nobody = {.tally = {.counts = no_counts, .collected = no_counts}};
__thread OrderFollower *current = &nobody;
__thread uint64_t *current_counts = no_counts;
static __thread bool has_forked;
static __thread Fork last_fork;

static struct {
    Graph *graph;
    OrderShared shared;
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

OrderFollower *followers_own(void)
{
    if (current != &nobody)
        return current;
    current = threads_take_state(sizeof *current);
    current->shared = &threads.shared;
    threads_begin(threads.graph, &current->tally);
    pthread_setspecific(threads.end, current);
    return current;
}

static void on_thread_end(void *follower G_GNUC_UNUSED)
{
    follow_order_end_thread(current);
    threads_end(&current->tally);
    threads_keep_state(current);
    current = &nobody;
}

void followers_add_handler(uint64_t address)
{
    platform_lock();
    follow_order_add_handler(&threads.shared, &channel_memory, address);
    platform_unlock();
}

void followers_add_block(const Block *block)
{
    follow_order_add_block(&threads.shared, &channel_memory, block);
}

static void before_fork(void)
{
    platform_lock();
    has_forked = current != &nobody;
    if (has_forked)
        last_fork = process_before_fork(&current->tally);
}

static void after_fork_in_child(void)
{
    platform_unlock();
    if (has_forked)
        process_start_child(last_fork, &current->tally);
    has_forked = false;
}

bool followers_note_fork(int64_t result)
{
    if (!has_forked)
        return false;
    has_forked = false;
    process_after_fork(last_fork, result);
    return true;
}

bool followers_prepare(void)
{
    return pthread_key_create(&threads.end, on_thread_end) == 0 &&
           pthread_atfork(before_fork, platform_unlock, after_fork_in_child) == 0;
}

void followers_start(Graph *graph)
{
    threads.graph = graph;
    threads.shared.landing_pad = landing_pad;
}
