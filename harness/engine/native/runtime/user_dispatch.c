#include "engine/native/runtime/user_dispatch.h"

#include "engine/native/runtime/signals.h"

#include <linux/audit.h>

enum {
    MODE_OFF,
    MODE_OUTSIDE_RANGE,
    SELECTOR_ALLOWS = 0,
    SELECTOR_BLOCKS = 1,
    CODE_OF_SIGNAL = 2
};

long user_dispatch_serve(Thread *thread, const Syscall *call)
{
    const uint64_t *words = (const uint64_t *)call->words;
    UserDispatch wanted = {words[2] == MODE_OUTSIDE_RANGE, words[3], words[4], words[5]};
    if (wanted.is_on ? wanted.start && wanted.start + wanted.length <= wanted.start
                     : words[2] != MODE_OFF || wanted.start || wanted.length || wanted.selector)
        return -EINVAL;
    thread->user_dispatch = wanted;
    return 0;
}

bool user_dispatch_takes(Thread *thread, const Syscall *call, long *result)
{
    const UserDispatch *setting = &thread->user_dispatch;
    uint8_t selector = SELECTOR_BLOCKS;
    if (!setting->is_on || thread->address - setting->start < setting->length ||
        (setting->selector && read_program(&selector, setting->selector, 1) &&
         selector == SELECTOR_ALLOWS))
        return false;
    *result = signals_hold(thread) ? call->words[0] : NOT_MADE;
    if (*result != NOT_MADE)
        thread->pending = (siginfo_t){.si_signo = SIGSYS,
                                      .si_code = CODE_OF_SIGNAL,
                                      .si_syscall = (int)call->words[0],
                                      .si_arch = AUDIT_ARCH_X86_64};
    return true;
}

void user_dispatch_hand_over(const Thread *thread)
{
    const UserDispatch *setting = &thread->user_dispatch;
    if (setting->is_on)
        OWN_CALL(SYS_prctl, SET_SYSCALL_USER_DISPATCH, MODE_OUTSIDE_RANGE, (long)setting->start,
                 (long)setting->length, (long)setting->selector);
}
