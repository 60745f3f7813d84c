#include "engine/native/runtime/clone.h"

#include "engine/native/runtime/actions.h"
#include "engine/native/runtime/signals.h"
#include "engine/native/runtime/stable.h"
#include "engine/native/runtime/syscalls.h"
#include "engine/probe/channel.h"
#include "engine/probe/platform.h"
#include "engine/probe/process.h"

#include <linux/sched.h>

typedef struct {
    Syscall *call;
    uint64_t flags;
    uint64_t sp;   /* the child's; 0 for its parent's */
    uint64_t seed; /* of the child's random bytes, under --stable */
    union {
        struct clone_args known;
        uint8_t room[256];
    } arguments; /* of clone3 */
} Cloning;

/* Returns 0 or an error. fork and vfork are left as they are, unless the child needs a stack. */
static long read_cloning(Cloning *cloning, Syscall *call)
{
    long *words = call->words;
    *cloning = (Cloning){.call = call};
    if (words[0] == SYS_vfork)
        *call = (Syscall){{SYS_clone, CLONE_VM | CLONE_VFORK | SIGCHLD}};
    if (words[0] == SYS_clone) {
        cloning->flags = (uint32_t)words[1];
        cloning->sp = (uint64_t)words[2];
    }
    if (words[0] != SYS_clone3)
        return 0;
    const struct clone_args *known = &cloning->arguments.known;
    size_t size = (size_t)words[2];
    if (size < CLONE_ARGS_SIZE_VER0 || size > sizeof cloning->arguments)
        return size < CLONE_ARGS_SIZE_VER0 ? -EINVAL : -E2BIG;
    if (!read_program(&cloning->arguments, (uint64_t)words[1], size))
        return -EFAULT;
    cloning->flags = known->flags;
    cloning->sp = known->stack + known->stack_size;
    words[1] = (long)known;
    return !known->stack != !known->stack_size ? -EINVAL : 0;
}

/* The child starts on this stack of ours, or with NULL on the one that its parent is using. */
static void give_stack(Cloning *cloning, uint8_t *stack)
{
    cloning->arguments.known.stack = (uintptr_t)stack;
    cloning->arguments.known.stack_size = stack ? PAGE : 0;
    if (cloning->call->words[0] == SYS_clone)
        cloning->call->words[2] = stack ? (long)(stack + PAGE) : 0;
}

static void start_forked_child(Thread *thread, const Cloning *cloning, Fork fork)
{
    process_start_child(fork, &thread->tally);
    runtime.newest_thread = thread;
    runtime.live_threads = 1;
    thread->id = (uint32_t)platform_thread_id();
    thread->older = NULL;
    thread->late_signals = 0;
    thread->user_dispatch.is_on = false;
    thread->random_state = cloning->seed;
    thread->is_borrower = thread->has_waiting_parent = thread->has_other_ids = false;
    if (cloning->flags & CLONE_CLEAR_SIGHAND)
        actions_clear_handlers(thread->settings);
    if (cloning->sp) {
        thread->registers.values[RSP] = cloning->sp;
        tally_drop_stack(&thread->tally);
        thread->mode = 0;
    }
}

static long make_fork(Thread *thread, Cloning *cloning)
{
    give_stack(cloning, NULL);
    platform_lock();
    Fork fork = process_before_fork(&thread->tally);
    long result = gate_syscall_anyway(cloning->call);
    if (result)
        process_after_fork(fork, result);
    else
        start_forked_child(thread, cloning, fork);
    platform_unlock();
    return result;
}

static Thread *make_child_like(const Thread *parent, const Cloning *cloning)
{
    uint64_t flags = cloning->flags;
    Thread *child = thread_new();
    child->registers = parent->registers;
    child->address = parent->address;
    child->gs_base = parent->gs_base;
    child->random_state = cloning->seed;
    child->has_other_ids = parent->has_other_ids;
    child->mask = parent->mask;
    child->is_held = true;
    child->is_strict = child->user_dispatch.is_on = false;
    child->late_signals = 0;
    child->is_borrower = parent->is_borrower || !(flags & CLONE_THREAD);
    child->has_waiting_parent = flags & CLONE_VFORK;
    child->clears_handlers = flags & CLONE_CLEAR_SIGHAND;
    child->settings = parent->settings;
    if (!(flags & CLONE_SIGHAND))
        *(child->settings = &child->own_settings) = *parent->settings;
    if (flags & CLONE_VFORK)
        child->alternate_stack = parent->alternate_stack;
    if (cloning->sp)
        child->registers.values[RSP] = cloning->sp;
    syscalls_return(child, 0);
    return child;
}

/* The command must keep the lease for as long as a borrower may write to it. */
static void count_in(const Thread *thread, int change)
{
    if (thread->is_borrower)
        __atomic_add_fetch(&channel_process()->borrowers, change, __ATOMIC_SEQ_CST);
    else if (!__atomic_add_fetch(&runtime.live_threads, change, __ATOMIC_SEQ_CST))
        process_note_ending(ENDING_EXIT, 0);
}

static long make_thread(Thread *parent, Cloning *cloning)
{
    Thread *child = make_child_like(parent, cloning);
    give_stack(cloning, child->stack);
    count_in(child, 1);
    long result = gate_clone(cloning->call);
    if (is_error(result) ||
        cloning->flags & CLONE_VFORK) { /* it never ran, or has left this memory */
        count_in(child, -1);
        thread_end(child);
        __atomic_store_n(&child->is_in_use, false, __ATOMIC_RELEASE);
    }
    return result;
}

void clone_start_child(Thread *thread)
{
    thread->has_other_ids |= thread->is_borrower && !platform_parent_pid();
    thread->id = thread->has_other_ids ? 0 : (uint32_t)platform_thread_id();
    thread_take_signals(thread);
    if (thread->clears_handlers)
        actions_clear_handlers(thread->settings);
    signals_release(thread);
}

long clone_serve(Thread *thread, Syscall *call)
{
    Cloning cloning;
    long result = read_cloning(&cloning, call);
    if (result)
        return result;
    if (!signals_hold(thread))
        return NOT_MADE;
    cloning.seed = stable_draw(thread);
    stable_note(cloning.flags & CLONE_THREAD ? UNSTEADY_THREADS : UNSTEADY_CHILDREN);
    result = cloning.flags & CLONE_VM ? make_thread(thread, &cloning) : make_fork(thread, &cloning);
    signals_release(thread);
    return result;
}

long clone_serve_exit(Thread *thread, const Syscall *call)
{
    if (!signals_hold(thread))
        return NOT_MADE;
    bool ends_all = call->words[0] == SYS_exit_group && !thread->is_borrower;
    if (ends_all)
        process_note_ending(ENDING_EXIT, 0);
    if (!ends_all && !thread->has_waiting_parent) {
        thread_end(thread);
        count_in(thread, -1);
        gate_end_thread(&thread->is_in_use, call->words[0], call->words[1]);
    }
    long result = gate_syscall_anyway(call); /* which returns if a seccomp filter refuses it */
    signals_release(thread);
    return result;
}
