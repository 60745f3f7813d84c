#include "engine/native/runtime/syscalls.h"

#include "engine/native/runtime/actions.h"
#include "engine/native/runtime/clone.h"
#include "engine/native/runtime/dispatch.h"
#include "engine/native/runtime/exec.h"
#include "engine/native/runtime/frame.h"
#include "engine/native/runtime/limits.h"
#include "engine/native/runtime/lock.h"
#include "engine/native/runtime/mappings.h"
#include "engine/native/runtime/signals.h"
#include "engine/native/runtime/stable.h"
#include "engine/native/runtime/user_dispatch.h"
#include "engine/probe/channel.h"
#include "engine/probe/linker_watch.h"
#include "engine/probe/platform.h"
#include "engine/probe/seccomp.h"
#include "engine/probe/threads.h"

#include <asm/prctl.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

enum {
    SYSCALL_LENGTH = 2,
    RSEQ_UNREGISTER = 1,
    /* Newer than some systems' headers. */
    NUMBER_OF_EPOLL_PWAIT2 = 441
};

static long serve_arch_prctl(Thread *thread, const Syscall *call)
{
    uint64_t argument = (uint64_t)call->words[2];
    if ((int)call->words[1] == ARCH_GET_GS)
        return write_program(argument, &thread->gs_base, sizeof thread->gs_base) ? 0 : -EFAULT;
    long result = gate_syscall(call); /* dispatch_resume puts our own %gs back */
    if (!result && (int)call->words[1] == ARCH_SET_GS)
        thread->gs_base = argument;
    return result;
}

/* The call's third argument is the filter. */
static long install_filter(const Syscall *call)
{
    Filter filter;
    FilterInstruction all[EXEMPTION_LENGTH + MOST_FILTER_LENGTH];
    if (!read_program(&filter, (uint64_t)call->words[3], sizeof filter) || !filter.length ||
        filter.length > MOST_FILTER_LENGTH ||
        !read_program(all + EXEMPTION_LENGTH, (uintptr_t)filter.instructions,
                      filter.length * sizeof *all))
        return gate_syscall(call);
    seccomp_write_exemption(all, ANY_SYSCALL, OWN_PAGE, OWN_PAGE + PAGE);
    filter = (Filter){filter.length + EXEMPTION_LENGTH, all};
    Syscall longer = *call;
    longer.words[3] = (long)&filter;
    return gate_syscall(&longer);
}

/* Linux's strict mode would forbid the runtime's own calls, so it is kept here instead. */
static long serve_seccomp(Thread *thread, Syscall *call)
{
    bool is_prctl = call->words[0] == SYS_prctl;
    int mode = (int)call->words[is_prctl ? 2 : 1];
    if (mode == (is_prctl ? SECCOMP_MODE_FILTER : SECCOMP_SET_MODE_FILTER))
        return install_filter(call);
    if (mode != (is_prctl ? SECCOMP_MODE_STRICT : SECCOMP_SET_MODE_STRICT) ||
        (!is_prctl && (call->words[2] || call->words[3])))
        return gate_syscall(call);
    thread->is_strict = true;
    return 0;
}

static long serve_prctl(Thread *thread, Syscall *call)
{
    if ((int)call->words[1] == PR_SET_SECCOMP)
        return serve_seccomp(thread, call);
    return (int)call->words[1] == SET_SYSCALL_USER_DISPATCH ? user_dispatch_serve(thread, call)
                                                            : gate_syscall(call);
}

static long serve_rseq(Thread *thread, const Syscall *call)
{
    long result = gate_syscall(call);
    if (!result) {
        thread->rseq = call->words[3] & RSEQ_UNREGISTER ? 0 : (uint64_t)call->words[1];
        thread->rseq_signature = (uint32_t)call->words[4];
    }
    return result;
}

/* A handler that interrupts such a call starts from the call's mask, which our own does not learn.
 */
static long wait_with_mask(Thread *thread, const Syscall *call, uint64_t mask_at, bool is_indirect)
{
    long result = gate_syscall(call);
    thread->has_waiting_mask =
        result == -EINTR && thread->pending.si_signo && mask_at &&
        (!is_indirect || (read_program(&mask_at, mask_at, sizeof mask_at) && mask_at)) &&
        read_program(&thread->waiting_mask, mask_at, sizeof thread->waiting_mask);
    return result;
}

static long serve(Thread *thread, Syscall *call)
{
    const uint64_t *words = (const uint64_t *)call->words;
    long result;
    switch (call->words[0]) {
    case SYS_mmap:
    case SYS_munmap:
    case SYS_mremap:
    case SYS_mprotect:
    case SYS_pkey_mprotect:
        return mappings_serve(call);
    case SYS_mlockall:
        return limits_serve_mlockall(call);
    case SYS_rt_sigaction:
        return actions_serve(thread->settings, call);
    case SYS_rt_sigprocmask:
        thread->may_block_faults = true;
        return gate_syscall(call);
    case SYS_rt_sigreturn:
        return signals_serve_sigreturn(thread);
    case SYS_sigaltstack:
        return frame_serve_sigaltstack(thread, words[1], words[2]);
    case SYS_rt_sigsuspend:
        return wait_with_mask(thread, call, words[1], false);
    case SYS_ppoll:
        return wait_with_mask(thread, call, words[4], false);
    case SYS_epoll_pwait:
    case NUMBER_OF_EPOLL_PWAIT2:
        return wait_with_mask(thread, call, words[5], false);
    case SYS_pselect6:
    case SYS_io_pgetevents:
        return wait_with_mask(thread, call, words[6], true);
    case SYS_clone:
    case SYS_clone3:
    case SYS_fork:
    case SYS_vfork:
        return clone_serve(thread, call);
    case SYS_exit:
    case SYS_exit_group:
        return clone_serve_exit(thread, call);
    case SYS_kill:
    case SYS_tkill:
    case SYS_pidfd_send_signal:
        return lock_serve_kill(thread, call, (int)words[2]);
    case SYS_tgkill:
        return lock_serve_kill(thread, call, (int)words[3]);
    case SYS_execve:
    case SYS_execveat:
        return exec_serve(thread, call);
    case SYS_getrlimit:
    case SYS_setrlimit:
    case SYS_prlimit64:
        return limits_serve(thread->settings, call, &result) ? result : gate_syscall(call);
    case SYS_arch_prctl:
        return serve_arch_prctl(thread, call);
    case SYS_prctl:
        return serve_prctl(thread, call);
    case SYS_seccomp:
        return serve_seccomp(thread, call);
    case SYS_rseq:
        return serve_rseq(thread, call);
    default:
        return channel_has(SETTING_STABLE) ? stable_serve(thread, call) : gate_syscall(call);
    }
}

static bool is_allowed_when_strict(long number)
{
    return number == SYS_read || number == SYS_write || number == SYS_exit ||
           number == SYS_rt_sigreturn;
}

void syscalls_return(Thread *thread, long result)
{
    thread->registers.values[RAX] = (uint64_t)result;
    thread->registers.values[RCX] = thread->address;
    thread->registers.values[R11] = thread->registers.flags;
}

void syscalls_serve(Thread *thread, Block *block)
{
    const long *values = (const long *)thread->registers.values;
    Syscall call = {{(int)values[RAX], values[RDI], values[RSI], values[RDX], values[R10],
                     values[R8], values[R9]}};
    Tally *tally = &thread->tally;
    thread->cache = NULL; /* the call may block for ever */
    tally->collected[COUNT_POSITION] = block ? block->token : 0;
    SyscallStart start = threads_before_syscall(tally, block ? token_block(block->token) : 0);
    if (thread->is_strict && !is_allowed_when_strict(call.words[0]))
        OWN_CALL(SYS_kill, platform_pid(), SIGKILL);
    long result;
    if (!user_dispatch_takes(thread, &call, &result))
        result = serve(thread, &call);
    threads_after_syscall(tally, result == NOT_MADE ? (SyscallStart){0} : start);
    tally->collected[COUNT_POSITION] = 0;
    linker_watch_syscall(tally, call.words[0], (const uint64_t *)call.words + 1, result);
    if (result != NOT_MADE)
        return syscalls_return(thread, result);
    thread->address -= SYSCALL_LENGTH;
    if (block && thread_is_followed(thread))
        dispatch_cut_block(thread, block, block->record.instructions - 1U, true);
}
