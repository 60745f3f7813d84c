#include "engine/valgrind/signal_mask.h"

/* From the stack pointer at rt_sigreturn. On i386 the handler's arguments and siginfo come first.
 */
enum {
    CONTEXT_OFFSET = VG_WORDSIZE == 8 ? 0 : 3 * sizeof(UWord) + sizeof(vki_siginfo_t)
};

static vki_sigset_t wanted;
static Bool is_wanted;

void signal_mask_before_syscall(ThreadId thread, UInt number)
{
    if (number != __NR_rt_sigreturn)
        return;
    const struct vki_ucontext *context = (const void *)(VG_(get_SP)(thread) + CONTEXT_OFFSET);
    is_wanted = program_can_read((Addr)context, sizeof *context);
    if (is_wanted)
        wanted = context->uc_sigmask;
}

void signal_mask_after_sigreturn(ThreadId thread)
{
    if (is_wanted)
        VG_(do_sys_sigprocmask)(thread, VKI_SIG_SETMASK, &wanted, NULL);
    is_wanted = False;
}
