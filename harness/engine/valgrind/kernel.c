#include "engine/valgrind/kernel.h"

#include "engine/probe/channel.h"
#include "engine/probe/process.h"
#include "engine/probe/seccomp.h"
#include "engine/valgrind/exec.h"
#include "engine/valgrind/log.h"

enum {
    NO_CALL = -1,
    MOST_ERRNO = 4095,
    SECCOMP_MODE_FILTER = 2
};

static long programs_call = NO_CALL;
static bool has_ended;

/* Takes the number and six arguments in an array. It is the one place that a filter exempts. */
long own_syscall(const long *words);
extern const char own_syscall_end[], __executable_start[], etext[];

#if VG_WORDSIZE == 8
#include <libvex_guest_amd64.h>
typedef VexGuestAMD64State Registers;
#define RESULT guest_RAX
#define ARGUMENTS(registers) (registers)->guest_RDI, (registers)->guest_RSI, (registers)->guest_RDX
__asm__(".text; .globl own_syscall, own_syscall_end\n"
        "own_syscall: mov (%rdi), %rax; mov 16(%rdi), %rsi; mov 24(%rdi), %rdx\n"
        "mov 32(%rdi), %r10; mov 40(%rdi), %r8; mov 48(%rdi), %r9; mov 8(%rdi), %rdi\n"
        "syscall; ret\n"
        "own_syscall_end:");
#else
#include <libvex_guest_x86.h>
typedef VexGuestX86State Registers;
#define RESULT guest_EAX
#define ARGUMENTS(registers) (registers)->guest_EBX, (registers)->guest_ECX, (registers)->guest_EDX
__asm__(".text; .globl own_syscall, own_syscall_end\n"
        "own_syscall: push %ebx; push %esi; push %edi; push %ebp; mov 20(%esp), %eax\n"
        "mov 4(%eax), %ebx; mov 8(%eax), %ecx; mov 12(%eax), %edx; mov 16(%eax), %esi\n"
        "mov 20(%eax), %edi; mov 24(%eax), %ebp; mov (%eax), %eax\n"
        "int $0x80; pop %ebp; pop %edi; pop %esi; pop %ebx; ret\n"
        "own_syscall_end:");
#endif

long kernel_call(long number, long a1, long a2, long a3, long a4)
{
    return own_syscall((const long[]){number, a1, a2, a3, a4, 0, 0});
}

static SysRes result_of(long returned)
{
    bool is_error = returned < 0 && returned >= -MOST_ERRNO;
    return (SysRes){._isError = is_error, ._val = is_error ? -returned : returned};
}

#define SYSCALL_PARAMETERS                                                                         \
    (UWord number, UWord a1, UWord a2, UWord a3, UWord a4, UWord a5, UWord a6, UWord a7, UWord a8)

/* The core makes its own calls through this, and those of the program's that cannot block. */
WRAPPED(SysRes, vgPlain_do_syscall, SYSCALL_PARAMETERS)
{
    if (number == __NR_write && log_take_write(a1, (const HChar *)a2, a3))
        return result_of((long)a3);
    if (number == __NR_execve && log_is_taken_over())
        return result_of(exec_program((const HChar *)a1, (HChar **)a2, (HChar **)a3));
    if (number == __NR_unlink &&
        !log_is_taken_over()) /* of the file that start.c keeps in memory */
        return result_of(0);
    if (number == __NR_exit_group && log_is_taken_over())
        process_note_ending(has_ended ? ENDING_EXIT : ENDING_FAILURE, 0);
    if (number == __NR_kill && has_ended)
        process_note_ending(ENDING_SIGNAL, (int)a2);
    if ((long)number == programs_call)
        return __real_vgPlain_do_syscall(number, a1, a2, a3, a4, a5, a6, a7, a8);
    return result_of(own_syscall((const long *)(const UWord[]){number, a1, a2, a3, a4, a5, a6}));
}

long kernel_call_for_program(long number, long a1, long a2, long a3)
{
    SysRes result = __real_vgPlain_do_syscall(number, a1, a2, a3, 0, 0, 0, 0, 0);
    return sr_isError(result) ? -(long)sr_Err(result) : (long)sr_Res(result);
}

/* The core makes three calls from assembly of its own, and the program's own never get that far. */
static long install_filter(const Filter *filter)
{
    static const int from_core[] = {__NR_rt_sigprocmask, __NR_rt_sigreturn, __NR_exit};
    static FilterInstruction all[4 * EXEMPTION_LENGTH + MOST_FILTER_LENGTH];
    FilterInstruction *next = all;
    seccomp_write_exemption(next, ANY_SYSCALL, (Addr)own_syscall, (Addr)own_syscall_end);
    for (unsigned i = 0; i < 3; i++)
        seccomp_write_exemption(next += EXEMPTION_LENGTH, from_core[i], (Addr)__executable_start,
                                (Addr)etext);
    VG_(memcpy)(next + EXEMPTION_LENGTH, filter->instructions, filter->length * sizeof *all);
    Filter exempting = {4 * EXEMPTION_LENGTH + filter->length, all};
    return kernel_call_for_program(__NR_prctl, VKI_PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                                   (long)&exempting);
}

static const Filter *filter_to_install(Word number, const Registers *registers)
{
    const UWord arguments[] = {ARGUMENTS(registers)};
    const Filter *filter = (const Filter *)arguments[2];
    return number == __NR_prctl && arguments[0] == VKI_PR_SET_SECCOMP &&
                   arguments[1] == SECCOMP_MODE_FILTER &&
                   program_can_read(arguments[2], sizeof *filter) && filter->length &&
                   filter->length <= MOST_FILTER_LENGTH &&
                   program_can_read((Addr)filter->instructions,
                                    filter->length * sizeof(FilterInstruction))
               ? filter
               : NULL;
}

/* The program's calls that may block, and prctl is taken for one. */
WRAPPED(UWord, vgModuleLocal_do_syscall_for_client_WRK,
        (Word number, Registers *registers, const void *during, const void *after, Word mask_size))
{
    const Filter *filter = filter_to_install(number, registers);
    if (!filter)
        return __real_vgModuleLocal_do_syscall_for_client_WRK(number, registers, during, after,
                                                              mask_size);
    registers->RESULT = install_filter(filter);
    return 0;
}

void kernel_before_syscall(UInt number)
{
    /* The core blocks on a futex itself, and for the program only through the function above. */
    programs_call = number == __NR_futex ? NO_CALL : (long)number;
}

void kernel_after_syscall(void)
{
    programs_call = NO_CALL;
}

void kernel_note_end(void)
{
    has_ended = true;
    programs_call = NO_CALL;
    log_flush();
    channel_process()->ending = ENDING_EXIT; /* unless the core goes on to raise a signal */
}
