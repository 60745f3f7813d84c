#include "engine/valgrind/limits.h"

#include "engine/probe/platform.h"

enum {
    /* The core's descriptors lie above the program's, and a fork copies the table up to them. */
    MOST_DESCRIPTORS = 1 << 16,
    /* The core reserves the whole stack at once. */
    MOST_STACK = sizeof(Addr) == 8 ? 0x7ff00000 : 1 << 30,
    LEAST_STACK = 1 << 20
};

static struct vki_rlimit descriptors; /* as the process was started */
static Int first_hard_limit;          /* as the core had it then */
static Int hard_limit;                /* as the program has set it */
static bool is_in_limit_call;

/* The core takes the soft limit for the most that a program may ever ask. */
void limits_prepare(void)
{
    struct vki_rlimit stack, raised;
    VG_(getrlimit)(VKI_RLIMIT_NOFILE, &descriptors);
    raised = descriptors;
    if (raised.rlim_cur < MOST_DESCRIPTORS)
        raised.rlim_cur = VG_MIN(raised.rlim_max, MOST_DESCRIPTORS);
    VG_(setrlimit)(VKI_RLIMIT_NOFILE, &raised);
    VG_(getrlimit)(VKI_RLIMIT_STACK, &stack);
    VG_(clo_main_stacksize) = (Word)VG_MAX(VG_MIN(stack.rlim_cur, MOST_STACK), LEAST_STACK);
}

void limits_start(void)
{
    hard_limit = first_hard_limit = VG_(fd_hard_limit);
    if (descriptors.rlim_cur < (UWord)VG_(fd_soft_limit))
        VG_(fd_soft_limit) = (Int)descriptors.rlim_cur;
}

/* The hard limit that a call asks for, if it is a lower one; else the present one. */
static Int wanted_hard_limit(Addr wanted, SizeT width)
{
    ULong soft = 0, hard = 0;
    if (!program_can_read(wanted, 2 * width))
        return hard_limit;
    VG_(memcpy)(&soft, (const void *)wanted, width);
    VG_(memcpy)(&hard, (const void *)(wanted + width), width);
    return soft <= hard && hard < (ULong)hard_limit ? (Int)hard : hard_limit;
}

/*
 * The core refuses a hard limit other than the one that it has, and takes any descriptor above that
 * for its own. So it gets the program's limit only for the length of a call about limits.
 */
void limits_before_syscall(UInt number, const UWord *arguments)
{
    bool is_wide = number == __NR_prlimit64, sets = is_wide || number == __NR_setrlimit;
    is_in_limit_call = (sets || number == NUMBER_OF_GETRLIMIT) &&
                       arguments[is_wide] == VKI_RLIMIT_NOFILE &&
                       !(is_wide && arguments[0] && (Int)arguments[0] != VG_(getpid)());
    if (is_in_limit_call)
        VG_(fd_hard_limit) = sets ? wanted_hard_limit(arguments[is_wide + 1],
                                                      is_wide ? sizeof(ULong) : sizeof(UWord))
                                  : hard_limit;
}

void limits_after_syscall(SysRes result)
{
    if (is_in_limit_call && !sr_isError(result))
        hard_limit = VG_(fd_hard_limit);
    VG_(fd_hard_limit) = first_hard_limit;
    is_in_limit_call = false;
}

void limits_hand_over(void)
{
    struct vki_rlimit now = descriptors;
    if (hard_limit != first_hard_limit)
        now.rlim_max = (UWord)hard_limit;
    if (VG_(fd_soft_limit) != first_hard_limit || now.rlim_cur < (UWord)first_hard_limit)
        now.rlim_cur = (UWord)VG_(fd_soft_limit);
    VG_(setrlimit)(VKI_RLIMIT_NOFILE, &now);
    VG_(setrlimit)(VKI_RLIMIT_STACK, &VG_(client_rlimit_stack));
}
