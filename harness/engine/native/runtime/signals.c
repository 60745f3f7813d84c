#include "engine/native/runtime/signals.h"

#include "engine/native/runtime/actions.h"
#include "engine/native/runtime/dispatch.h"
#include "engine/native/runtime/frame.h"
#include "engine/native/runtime/limits.h"
#include "engine/native/runtime/platform.h"
#include "engine/native/runtime/stable.h"
#include "engine/native/runtime/translate.h"
#include "engine/native/runtime/user_dispatch.h"
#include "engine/probe/channel.h"
#include "engine/probe/process.h"

extern Label quick_start __asm__("__start_quick_code"), quick_end __asm__("__stop_quick_code");

static const uint64_t held_mask = ~(OWN_SIGNALS | SIGNAL_BIT(SIGSYS));

static bool is_between(uint64_t pc, const uint8_t *start, const uint8_t *end)
{
    return pc >= (uintptr_t)start && pc < (uintptr_t)end;
}

static void set_mask(uint64_t mask, uint64_t *old)
{
    OWN_CALL(SYS_rt_sigprocmask, SIG_SETMASK, (long)&mask, (long)old, sizeof mask);
}

/* While `is_held` changes, all signals are blocked, or one would take `held_mask` for the
 * program's. */
bool signals_hold(Thread *thread)
{
    uint64_t old;
    set_mask(UINT64_MAX, &old);
    bool was_held = thread->is_held;
    if (!was_held)
        thread->mask = old;
    thread->is_held = true;
    set_mask(held_mask, NULL);
    return !was_held;
}

void signals_release(Thread *thread)
{
    if (thread->pending.si_signo) /* gate_resume will deliver it */
        return;
    set_mask(UINT64_MAX, NULL);
    thread->may_block_faults = thread->mask & MEMORY_FAULTS;
    thread->is_held = false;
    set_mask(thread->mask, NULL);
}

static void send_to_self(const siginfo_t *info)
{
    OWN_CALL(SYS_rt_tgsigqueueinfo, platform_pid(), OWN_CALL(SYS_gettid), info->si_signo,
             (long)info);
}

static void keep_for_later(Thread *thread, const siginfo_t *info)
{
    thread->late[info->si_signo % LATE_PLACES] = *info;
    __atomic_or_fetch(&thread->late_signals, SIGNAL_BIT(info->si_signo), __ATOMIC_RELAXED);
}

/* Linux lets only the thread itself forge a sender, even for the whole process. */
void signals_resend_late(Thread *thread)
{
    while (thread->late_signals && !thread->is_held) {
        int number = __builtin_ctzl(thread->late_signals) + 1;
        siginfo_t info = thread->late[number % LATE_PLACES];
        __atomic_and_fetch(&thread->late_signals, ~SIGNAL_BIT(number), __ATOMIC_RELAXED);
        if (info.si_code == SI_USER || info.si_code == SI_QUEUE)
            OWN_CALL(SYS_rt_sigqueueinfo, OWN_CALL(SYS_gettid), number, (long)&info);
        else
            send_to_self(&info);
    }
}

/* When our handler returns, the thread goes on at its `address`, and is held no longer. */
static void resume_with(Thread *thread, Context *context, uint64_t mask)
{
    context->registers[REG_RIP] = (uintptr_t)gate_enter;
    context->registers[REG_RSP] = (uintptr_t)&thread->registers;
    context->registers[REG_EFL] = 0;
    context->registers[REG_CSGSFS] =
        (context->registers[REG_CSGSFS] & ~(uint64_t)UINT16_MAX) | USER_CS;
    context->mask = mask;
    thread->may_block_faults = mask & MEMORY_FAULTS;
    thread->pending.si_signo = 0;
    thread->has_waiting_mask = thread->is_held = false;
}

static bool is_fault(const siginfo_t *info)
{
    return SIGNAL_BIT(info->si_signo) & OWN_SIGNALS && info->si_code > 0;
}

/* The signal ends the process as our handler returns, so a core file has the program's registers.
 */
static void die_of(Thread *thread, Context *context, const siginfo_t *info)
{
    platform_lock();
    thread->tally.collected[COUNT_POSITION] =
        token_new(DEPARTS_OTHERWISE, translate_find_site(thread->address).function->id, 0, 0);
    platform_unlock();
    thread->tally.record->is_waiting = false;
    if (info->si_signo == SIGILL && is_fault(info))
        read_program(channel_process()->undecoded, thread->address,
                     sizeof channel_process()->undecoded);
    if (!thread->is_borrower)
        process_note_ending(ENDING_SIGNAL, info->si_signo);
    frame_store_registers(thread, context);
    context->mask = ~SIGNAL_BIT(info->si_signo);
    set_mask(UINT64_MAX, NULL);
    OWN_CALL(SYS_rt_sigaction, info->si_signo, (long)&(Action){ACTION_DEFAULT}, 0,
             sizeof(uint64_t));
    send_to_self(info);
}

static void enter_handler(Thread *thread, Context *context, int number, Action action,
                          uint64_t interrupted_sp)
{
    platform_lock();
    if (thread_is_followed(thread)) {
        follow_sp_interrupt(&runtime.stacks, &thread->tally, interrupted_sp);
        follow_sp_enter_handler(&runtime.stacks, &thread->tally, thread->address,
                                thread->registers.values[RSP]);
    }
    platform_unlock();
    stable_note(UNSTEADY_SIGNALS);
    if (action.flags & SA_RESETHAND)
        actions_set(thread->settings, number,
                    (Action){ACTION_DEFAULT, action.flags, action.restorer, action.mask});
    context->vector_state = NULL; /* so that Linux resets it, as for any handler */
    resume_with(thread, context,
                (thread->has_waiting_mask ? thread->waiting_mask : thread->mask) | action.mask |
                    (action.flags & SA_NODEFER ? 0 : SIGNAL_BIT(number)));
}

/* The thread's registers are the program's now. Does what Linux would with the pending signal. */
static void deliver(Thread *thread, Context *context)
{
    siginfo_t info = thread->pending;
    uint64_t sp = thread->registers.values[RSP];
    bool is_refused_call = info.si_signo == SIGSYS && info.si_code > 0;
    if (is_refused_call)
        info.si_call_addr = (void *)thread->address;
    for (;;) {
        platform_lock();
        Action action = thread->settings->actions[info.si_signo];
        platform_unlock();
        bool is_forced =
            (is_fault(&info) || is_refused_call) &&
            (action.handler == ACTION_IGNORE || thread->mask & SIGNAL_BIT(info.si_signo));
        bool is_default = action.handler == ACTION_DEFAULT;
        bool is_deadly = is_default && SIGNAL_BIT(info.si_signo) & actions_caught_by_default();
        /* The first process of a namespace dies of nothing but its own faults. */
        if (is_forced || (is_deadly && (is_fault(&info) || platform_pid() != 1)))
            return die_of(thread, context, &info);
        if (action.handler <= ACTION_IGNORE) {
            if (is_default && !is_deadly) /* the program has given its handler up meanwhile */
                send_to_self(&info);
            return resume_with(thread, context, thread->mask);
        }
        if (frame_push(thread, context, &info, &action))
            return enter_handler(thread, context, info.si_signo, action, sp);
        bool was_last_resort = info.si_signo == SIGSEGV;
        info = (siginfo_t){.si_signo = SIGSEGV, .si_code = SI_KERNEL};
        if (was_last_resort)
            return die_of(thread, context, &info);
    }
}

static void put_back_flags(Thread *thread)
{
    enum {
        IN_AH = 0xd5,
        OVERFLOW = 1 << 11
    };
    uint64_t ax = thread->registers.values[RAX], *flags = &thread->registers.flags;
    *flags = (*flags & ~(uint64_t)(IN_AH | OVERFLOW)) | (ax >> 8 & IN_AH) | (ax & 1 ? OVERFLOW : 0);
}

static void deliver_at(Thread *thread, Context *context, const Point *point)
{
    uint64_t *values = thread->registers.values;
    frame_load_registers(thread, context);
    if (is_fault(&thread->pending) && (uintptr_t)thread->pending.si_addr == thread->address)
        thread->pending.si_addr = (void *)(uintptr_t)point->address;
    thread->address = point->address;
    thread->registers.flags &= ~(uint64_t)FLAG_TRAP;
    if (point->has_flags_aside)
        put_back_flags(thread);
    if (point->has_rax_aside)
        values[RAX] = SCRATCH(GS_RAX);
    if (point->borrowed)
        values[point->borrowed - 1] = SCRATCH(GS_SPARE);
    Block *block = point->block ? graph_block(runtime.graph, point->block) : NULL;
    if (block && point->is_repeat) {
        thread->tally.counts[point->block] += SCRATCH(GS_RCX) - values[RCX];
        thread->tally.counts[COUNT_CLOCK] += SCRATCH(GS_RCX) - values[RCX];
    } else if (block) {
        dispatch_cut_block(thread, block, point->index, point->is_counted);
    }
    deliver(thread, context);
}

/* Brings a thread with a pending signal nearer to its delivery; see signals.h. */
static void advance(Thread *thread, Context *context)
{
    uint64_t *pc = &context->registers[REG_RIP], *flags = &context->registers[REG_EFL];
    bool is_in_cache = thread->cache && cache_holds(thread->cache, (const void *)*pc);
    const Point *point = is_in_cache ? cache_find_point(thread->cache, *pc) : NULL;
    if (point)
        return deliver_at(thread, context, point);
    if (is_between(*pc, gate_resume, gate_trapped + 1))
        return deliver(thread, context);
    context->mask = held_mask;
    *flags &= ~(uint64_t)FLAG_TRAP;
    if (is_in_cache || is_between(*pc, gates_start, gate_exit)) {
        *flags |= FLAG_TRAP;
    } else if (is_between(*pc, quick_start, quick_end)) {
        uint64_t *return_address = &thread->registers.way_back - 3; /* below %rax and the flags */
        thread->diverted_return = *return_address;
        *return_address = (uintptr_t)gate_diverted;
    } else if (is_between(*pc, (const uint8_t *)(uintptr_t)gate_syscall, gate_syscall_made)) {
        *pc = (uintptr_t)gate_syscall_not_made;
    }
}

static void give_up(Thread *thread)
{
    dispatch_give_up(thread->cs != USER_CS ? "it has left 64-bit mode"
                                           : "it steps through its own code with the trap flag");
}

static void end_step(Thread *thread, Context *context, const siginfo_t *info)
{
    const ExitSite *site = thread->stepping;
    thread->stepping = NULL;
    frame_load_registers(thread, context);
    __asm__ volatile("rdgsbase %0" : "=r"(thread->gs_base));
    bool has_run = info->si_signo == SIGTRAP && info->si_code == TRAP_TRACE;
    if (!has_run || !site->loads_flags)
        thread->registers.flags &= ~(uint64_t)FLAG_TRAP;
    if (!has_run) {
        thread->pending = *info;
        return deliver(thread, context);
    }
    dispatch_after_step(thread, site);
    if (thread->cs != USER_CS || thread->registers.flags & FLAG_TRAP)
        give_up(thread);
    resume_with(thread, context, thread->mask);
}

/* Whether it is a trap that we have laid ourselves, which is then dealt with. */
static bool take_own_trap(Thread *thread, Context *context, const siginfo_t *info)
{
    uint64_t *pc = &context->registers[REG_RIP];
    bool was_diverted = *pc == (uintptr_t)gate_diverted + 1;
    if (*pc == (uintptr_t)gate_tracer_told && is_fault(info))
        return true;
    if (!thread->pending.si_signo || (!was_diverted && *pc != (uintptr_t)gate_trapped &&
                                      !(context->registers[REG_EFL] & FLAG_TRAP)))
        return false;
    if (!is_fault(info)) /* one that was sent just then has swallowed ours */
        keep_for_later(thread, info);
    if (was_diverted)
        *pc = thread->diverted_return;
    advance(thread, context);
    return true;
}

static _Noreturn void fail_at(const siginfo_t *info, const Context *context)
{
    char cause[128];
    format_text(cause, sizeof cause,
                "the runtime has faulted: signal %d at gates_start + %ld, for %p", info->si_signo,
                (long)(context->registers[REG_RIP] - (uintptr_t)gates_start), info->si_addr);
    platform_fail(cause);
}

static void handle(Thread *thread, const siginfo_t *info, Context *context)
{
    const void *pc = (const void *)context->registers[REG_RIP];
    if (thread->stepping && is_fault(info))
        return end_step(thread, context, info);
    if (info->si_signo == SIGTRAP && take_own_trap(thread, context, info))
        return;
    if (is_fault(info) && (thread->is_held || !thread->cache || !cache_holds(thread->cache, pc)))
        fail_at(info, context);
    if (thread->is_held)
        return keep_for_later(thread, info);
    thread->pending = *info;
    thread->mask = context->mask;
    thread->is_held = true;
    advance(thread, context);
}

void signals_handle(int number __attribute__((unused)), siginfo_t *info, void *data)
{
    __builtin_ia32_writeeflags_u64(0); /* Linux leaves the program's alignment check on */
    Thread *thread = this_thread();
    Context *context = data;
    if (is_fault(info) && context->registers[REG_RIP] == (uintptr_t)gate_copying) {
        context->registers[REG_RIP] = (uintptr_t)gate_copied;
    } else if (is_between(context->registers[REG_RSP], thread->signal_stack,
                          thread->signal_stack + sizeof thread->signal_stack)) {
        if (is_fault(info))
            fail_at(info, context);
        keep_for_later(thread, info);
    } else {
        handle(thread, info, context);
    }
}

long signals_serve_sigreturn(Thread *thread)
{
    if (!signals_hold(thread))
        return NOT_MADE;
    Context context;
    if (!frame_pop(thread, &context)) {
        thread->pending = (siginfo_t){.si_signo = SIGSEGV, .si_code = SI_KERNEL};
        return 0;
    }
    platform_lock();
    if (thread_is_followed(thread))
        follow_sp_arrive(&runtime.stacks, &thread->tally, thread->address,
                         thread->registers.values[RSP]);
    platform_unlock();
    if (thread->cs != USER_CS || thread->registers.flags & FLAG_TRAP)
        give_up(thread);
    thread->tally.record->is_waiting = false;
    thread->tally.collected[COUNT_POSITION] = 0;
    context.stack =
        (stack_t){.ss_sp = thread->signal_stack, .ss_size = sizeof thread->signal_stack};
    set_mask(UINT64_MAX, NULL);
    resume_with(thread, &context, context.mask);
    gate_sigreturn(&context);
}

static _Noreturn void run_in_place(Thread *thread, uint64_t more_flags)
{
    Registers registers = thread->registers;
    registers.flags |= more_flags;
    __asm__ volatile("wrgsbase %0" : : "r"(thread->gs_base) : "memory");
    gate_run_in_place(&registers, thread->address, thread->cs);
}

void signals_step_in_place(Thread *thread, const ExitSite *site)
{
    if (!signals_hold(thread))
        return;
    thread->stepping = site;
    run_in_place(thread, FLAG_TRAP);
}

void signals_run_free(Thread *thread)
{
    if (!signals_hold(thread))
        return;
    thread->cache = NULL;
    actions_hand_over(thread->settings, UINT64_MAX);
    OWN_CALL(SYS_sigaltstack, (long)&thread->alternate_stack);
    set_mask(thread->mask, NULL);
    user_dispatch_hand_over(thread);
    run_in_place(thread, 0);
}
