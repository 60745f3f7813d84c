#include "engine/attention.h"

#include "engine/counts.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    SETTLING_US = 1000 /* for a call that has just passed the test to end */
};

ThreadCensus attention_census(const Lease *lease)
{
    g_autoptr(GArray) tallies = counts_tallies(lease);
    ThreadCensus census = {0};
    uint32_t regions = 0; /* a coroutine can begin one in one thread, and end it in another */
    for (guint i = 0; i < tallies->len; i++) {
        const TallyRecord *tally = &g_array_index(tallies, TallyRecord, i);
        census.live += tally->thread != 0;
        census.running += tally->thread && !tally->is_waiting;
        regions += (uint32_t)tally->regions;
    }
    census.has_open_region = regions != 0;
    return census;
}

static void tell_each_thread(const Lease *lease, void (*tell)(Attention *attention))
{
    g_autoptr(GArray) tallies = counts_tallies(lease);
    for (guint i = 0; i < tallies->len; i++) {
        const uint64_t *head = counts_head(lease, &g_array_index(tallies, TallyRecord, i));
        if (head)
            tell((Attention *)&head[COUNT_ATTENTION]);
    }
}

static void hold(Attention *attention)
{
    __atomic_store_n(&attention->is_held, true, __ATOMIC_SEQ_CST);
}

static void release(Attention *attention)
{
    __atomic_store_n(&attention->is_held, false, __ATOMIC_SEQ_CST);
    syscall(SYS_futex, attention, FUTEX_WAKE, INT32_MAX);
}

static void announce(Attention *attention)
{
    __atomic_store_n(&attention->has_order, true, __ATOMIC_SEQ_CST);
}

void attention_hold(const Lease *lease, unsigned asking)
{
    __atomic_add_fetch(&lease->store->header->holds, 1, __ATOMIC_SEQ_CST);
    tell_each_thread(lease, hold);
    if (attention_census(lease).running > asking)
        g_usleep(SETTLING_US);
}

void attention_release(const Lease *lease)
{
    tell_each_thread(lease, release);
    __atomic_sub_fetch(&lease->store->header->holds, 1, __ATOMIC_SEQ_CST);
}

void attention_order(const Lease *lease, InstrumentOrder order)
{
    __atomic_store_n(&lease->header->order, order, __ATOMIC_SEQ_CST);
    tell_each_thread(lease, announce);
}
