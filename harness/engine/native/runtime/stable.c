#include "engine/native/runtime/stable.h"

#include "engine/native/runtime/stable_files.h"
#include "engine/native/runtime/stable_start.h"
#include "engine/probe/channel.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    DEVICE_RANDOM = 0x108, /* major and minor, as stat has them */
    DEVICE_URANDOM = 0x109,
    LARGEST_CPU_MASK = 1024,
    HUGE_PAGE = 1 << 21
};

void stable_note(Unsteady deed)
{
    __atomic_or_fetch(&channel_process()->unsteady, deed, __ATOMIC_RELAXED);
}

/* The linker times itself in every run, and does nothing with the result. */
void stable_notice_instructions(const Reading *reading)
{
    for (unsigned i = 0; i < reading->count; i++) {
        if (reading->instructions[i].reads_clock && !stable_start_is_linker(reading->range))
            stable_note(UNSTEADY_CLOCK);
        if (reading->instructions[i].reads_noise)
            stable_note(UNSTEADY_RDRAND);
    }
}

/* SplitMix64. */
uint64_t stable_draw(Thread *thread)
{
    uint64_t word = thread->random_state += UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

static void replace_random_bytes(Thread *thread, uint64_t address, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = stable_draw(thread);
        write_program(address + done, &word, size - done < sizeof word ? size - done : sizeof word);
    }
}

static void replace_random_pieces(Thread *thread, uint64_t list, size_t size)
{
    for (struct iovec piece; size && read_program(&piece, list, sizeof piece);
         list += sizeof piece) {
        size_t length = piece.iov_len < size ? piece.iov_len : size;
        replace_random_bytes(thread, (uintptr_t)piece.iov_base, length);
        size -= length;
    }
}

static void see_to_input(Thread *thread, const long *words, size_t size)
{
    struct stat file = {0};
    OWN_CALL(SYS_fstat, words[1], (long)&file);
    bool is_random =
        S_ISCHR(file.st_mode) && (file.st_rdev == DEVICE_RANDOM || file.st_rdev == DEVICE_URANDOM);
    if (is_random && (words[0] == SYS_read || words[0] == SYS_pread64))
        replace_random_bytes(thread, (uint64_t)words[2], size);
    else if (is_random)
        replace_random_pieces(thread, (uint64_t)words[2], size);
    else if (OWN_CALL(SYS_lseek, words[1], 0, SEEK_CUR) == -ESPIPE)
        stable_note(UNSTEADY_INPUT); /* which comes in pieces of any size */
}

/* There is one processor. The length of the answer, too, differs from kernel to kernel. */
static long serve_affinity(const long *words)
{
    uint8_t real[LARGEST_CPU_MASK];
    const uint64_t first_only = 1;
    if (!(unsigned)words[2] || (unsigned)words[2] % sizeof first_only)
        return -EINVAL;
    long result = gate_syscall(&(Syscall){{words[0], words[1], sizeof real, (long)real}});
    if (is_error(result))
        return result;
    return write_program((uint64_t)words[3], &first_only, sizeof first_only)
               ? (long)sizeof first_only
               : -EFAULT;
}

static Unsteady deed_of(const long *words)
{
    switch (words[0]) {
    case SYS_clock_gettime:
    case SYS_gettimeofday:
    case SYS_time:
    case SYS_times:
    case SYS_getrusage:
    case SYS_getitimer:
    case SYS_timer_gettime:
    case SYS_timerfd_gettime:
        return UNSTEADY_CLOCK;
    case SYS_getpid:
    case SYS_getppid:
    case SYS_gettid:
        return UNSTEADY_PROCESS_ID;
    case SYS_uname:
    case SYS_getcpu:
        return UNSTEADY_MACHINE;
    case SYS_getcwd:
        return UNSTEADY_OWN_PATH;
    case SYS_getdents:
    case SYS_getdents64:
        return UNSTEADY_LISTING;
    case SYS_ioctl:
    case SYS_lseek:
        return (unsigned)words[1] <= STDERR_FILENO ? UNSTEADY_STREAM_KIND : 0;
    case SYS_recvfrom:
    case SYS_recvmsg:
    case SYS_recvmmsg:
        return UNSTEADY_INPUT;
    default:
        return 0;
    }
}

long stable_serve(Thread *thread, const Syscall *call)
{
    const long *words = call->words;
    if (words[0] == SYS_sched_getaffinity)
        return serve_affinity(words);
    stable_note(deed_of(words));
    long result = gate_syscall(call);
    if (is_error(result))
        return result;
    switch (words[0]) {
    case SYS_getrandom:
        replace_random_bytes(thread, (uint64_t)words[1], (size_t)result);
        break;
    case SYS_read:
    case SYS_pread64:
    case SYS_readv:
    case SYS_preadv:
    case SYS_preadv2:
        if (result)
            see_to_input(thread, words, (size_t)result);
        break;
    case SYS_open:
    case SYS_openat:
        stable_note(
            stable_files_opened((uint64_t)words[words[0] == SYS_open ? 1 : 2], (int)result));
        break;
    case SYS_readlink:
    case SYS_readlinkat:
        if (stable_files_is_in_proc((uint64_t)words[words[0] == SYS_readlink ? 1 : 2]))
            stable_note(UNSTEADY_OWN_PATH);
        break;
    default:
        break;
    }
    return result;
}

/*
 * Some kernels and file systems align a large mapping for huge pages, and others do not. None does
 * for shared memory, so that finds the place.
 */
long stable_map(const Syscall *call)
{
    Syscall placed = *call;
    long *words = placed.words;
    if (words[1] || words[2] < HUGE_PAGE ||
        words[4] & (MAP_FIXED | MAP_FIXED_NOREPLACE | MAP_32BIT | MAP_HUGETLB))
        return gate_syscall(call);
    words[1] =
        OWN_CALL(SYS_mmap, 0, words[2], PROT_NONE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (is_error(words[1]))
        return gate_syscall(call);
    words[4] |= MAP_FIXED;
    long result = gate_syscall(&placed);
    if (!is_error(result))
        return result;
    OWN_CALL(SYS_munmap, words[1], words[2]);
    return gate_syscall(call);
}
