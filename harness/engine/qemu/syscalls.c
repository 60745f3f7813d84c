#include "engine/qemu/syscalls.h"

#include "engine/probe/channel.h"
#include "engine/probe/linker_watch.h"
#include "engine/probe/platform.h"
#include "engine/probe/threads.h"
#include "engine/qemu/exec.h"
#include "engine/qemu/followers.h"
#include "engine/qemu/guest.h"
#include "engine/qemu/qemu_api.h"
#include "engine/qemu/refusals.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>

enum {
    MOST_ERRNO = 4095,
    MMAP2_UNIT = 4096
};

static __thread uint64_t arguments[SYSCALL_ARGUMENTS];
static __thread SyscallStart start;

static uint64_t as_word(const GuestAbi *abi, uint64_t value)
{
    return abi->word_size == 8 ? value : (uint32_t)value;
}

static void note_call(const GuestAbi *abi, Syscall call)
{
    OrderFollower *follower = followers_own();
    start = threads_before_syscall(&follower->tally, token_block(follow_order_last(follower)));
    guest_forget_last_instruction();
    uint64_t handler;
    if (call == SYSCALL_SIGACTION || call == SYSCALL_RT_SIGACTION) {
        if (arguments[1] && guest_read_word(arguments[1], &handler) && handler > (uintptr_t)SIG_IGN)
            followers_add_handler(handler & ~abi->mode_bits);
    } else if (call == SYSCALL_EXIT_GROUP) {
        follow_order_note_exit(current);
    } else if (call == SYSCALL_MUNMAP) {
        platform_lock();
        guest_mapped(arguments[0], arguments[1], false, -1, 0);
        platform_unlock();
    }
}

void syscalls_before(const GuestAbi *abi, int64_t number, const uint64_t *given, bool is_counted)
{
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        arguments[i] = as_word(abi, given[i]);
    Syscall call = guest_abi_syscall(abi, number);
    if (is_counted)
        note_call(abi, call);
    if (call == SYSCALL_EXECVE)
        exec_before((ExecCall){AT_FDCWD, arguments[0], arguments[1], arguments[2], 0}, is_counted);
    else if (call == SYSCALL_EXECVEAT)
        exec_before((ExecCall){(int)arguments[0], arguments[1], arguments[2], arguments[3],
                               (unsigned)arguments[4]},
                    is_counted);
}

static void note_mapping(const GuestAbi *abi, uint64_t address)
{
    platform_lock();
    guest_mapped(address, arguments[1], arguments[2] & PROT_EXEC,
                 arguments[3] & MAP_ANONYMOUS ? -1 : (int)arguments[4],
                 arguments[5] * (abi->word_size == 8 ? 1 : MMAP2_UNIT));
    platform_unlock();
}

/* What the new place holds is found out when it runs. */
static void note_move(uint64_t address)
{
    platform_lock();
    guest_mapped(arguments[0], arguments[1], false, -1, 0);
    guest_mapped(address, arguments[2], false, -1, 0);
    platform_unlock();
}

void syscalls_after(const GuestAbi *abi, int64_t number, int64_t result)
{
    threads_after_syscall(&followers_own()->tally, start);
    Syscall call = guest_abi_syscall(abi, number);
    if (followers_note_fork(result))
        return;
    if (call == SYSCALL_EXECVE || call == SYSCALL_EXECVEAT)
        exec_failed((int)-result);
    else if (call == SYSCALL_MMAP && (result >= 0 || result < -MOST_ERRNO))
        note_mapping(abi, as_word(abi, (uint64_t)result));
    else if (call == SYSCALL_MREMAP && (result >= 0 || result < -MOST_ERRNO))
        note_move(as_word(abi, (uint64_t)result));
    else if ((call == SYSCALL_SIGRETURN || call == SYSCALL_RT_SIGRETURN) &&
             result != QEMU_SYSCALL_RESTARTS)
        follow_order_sigreturn(current);
    linker_watch_syscall(&current->tally, number, arguments,
                         result < -MOST_ERRNO ? (int64_t)as_word(abi, (uint64_t)result) : result);
    refusals_check(abi->limited, number, arguments, result);
    followers_refresh_counts();
}
