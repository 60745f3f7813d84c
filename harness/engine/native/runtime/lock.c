#include "engine/native/runtime/lock.h"

#include "engine/native/runtime/dispatch.h"
#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

#include <linux/futex.h>
#include <sys/uio.h>
#include <time.h>

enum {
    TAKEN = 1 << 29,
    AWAITED = 1 << 30,
    HOLDER_ID = TAKEN - 1,
    NANOSECONDS_TO_DIE = 200000 /* for a signal to reach a process on another processor */
};

static struct {
    uint32_t state; /* 0, or TAKEN with the holder's id */
    unsigned depth;
    Thread *holder;
} lock;

static bool change_state(uint32_t from, uint32_t to)
{
    return __atomic_compare_exchange_n(&lock.state, &from, to, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

/* A zombie still takes signals, but it has no memory to read. */
static bool has_died(uint32_t id)
{
    char byte;
    struct iovec one = {&byte, 1};
    return id && !this_thread()->has_other_ids &&
           OWN_CALL(SYS_process_vm_readv, id, (long)&one, 1, (long)&one, 1) == -ESRCH;
}

/* Takes the lock. False if it was taken from a holder that has died. */
static bool wait_for_turn(uint32_t own_state)
{
    for (;;) {
        uint32_t seen = __atomic_load_n(&lock.state, __ATOMIC_RELAXED), awaited = seen | AWAITED;
        if (!change_state(seen, seen ? awaited : own_state))
            continue;
        if (!seen)
            return true;
        struct timespec second = {.tv_sec = 1};
        long result =
            OWN_CALL(SYS_futex, (long)&lock.state, FUTEX_WAIT_PRIVATE, awaited, (long)&second);
        if (result == -ETIMEDOUT && has_died(seen & HOLDER_ID) && change_state(awaited, own_state))
            return false;
    }
}

void platform_lock(void)
{
    Thread *thread = this_thread();
    if (__atomic_load_n(&lock.holder, __ATOMIC_RELAXED) == thread) {
        lock.depth++;
        return;
    }
    uint32_t own_state = TAKEN | thread->id;
    bool is_sound = change_state(0, own_state) || wait_for_turn(own_state | AWAITED);
    __atomic_store_n(&lock.holder, thread, __ATOMIC_RELAXED);
    lock.depth = 1;
    if (!is_sound)
        dispatch_give_up("a process that shares its memory was killed inside the engine");
}

void platform_unlock(void)
{
    if (--lock.depth)
        return;
    __atomic_store_n(&lock.holder, NULL, __ATOMIC_RELAXED);
    if (__atomic_exchange_n(&lock.state, 0, __ATOMIC_RELEASE) & AWAITED)
        OWN_CALL(SYS_futex, (long)&lock.state, FUTEX_WAKE_PRIVATE, 1);
}

long lock_serve_kill(const Thread *thread, const Syscall *call, int signal_number)
{
    if ((signal_number != SIGKILL && signal_number != SIGTERM) || thread->is_borrower ||
        !__atomic_load_n(&channel_process()->borrowers, __ATOMIC_SEQ_CST))
        return gate_syscall(call);
    platform_lock();
    long result = gate_syscall(call);
    OWN_CALL(SYS_nanosleep, (long)&(struct timespec){.tv_nsec = NANOSECONDS_TO_DIE});
    platform_unlock();
    return result;
}
