#include "engine/valgrind/translation.h"

#include <stdbool.h>

/* VEX checks the types of each translation three times, which takes a tenth of a compiler's run. */
WRAPPED(void, sanityCheckIRSB, (void))
{
}

/* These two tidy up after a tool. VEX has run them before us, and we leave nothing for them. */
WRAPPED(IRSB *, cprop_BB, (IRSB * block))
{
    return block;
}

WRAPPED(void, do_deadcode_BB, (void))
{
}

static Bool (*core_allows_chasing)(void *closure, Addr address);

/* Whether the bytes before it may be a conditional jump. */
static bool may_follow_condition(Addr address)
{
    const UChar *code = (const UChar *)address;
    if (address % VKI_PAGE_SIZE < 6 && !VG_(am_is_valid_for_client)(address - 6, 6, VKI_PROT_READ))
        return true;
    return (code[-2] & 0xf0) == 0x70 || (code[-2] & 0xfc) == 0xe0 ||
           (code[-6] == 0x0f && (code[-5] & 0xf0) == 0x80);
}

static Bool chase_if_unconditional(void *closure, Addr address)
{
    return core_allows_chasing(closure, address) && !may_follow_condition(address);
}

static Bool chase_nothing(void *closure, Addr address)
{
    return False;
}

/*
 * Following calls and plain jumps makes longer translations, and so faster code. But VEX would also
 * merge two conditional branches into one, and the instructions between them could not be counted.
 * It does that only if it may follow both ways, so we refuse the way that falls through.
 */
WRAPPED(VexTranslateResult, LibVEX_Translate, (VexTranslateArgs * arguments))
{
    core_allows_chasing = arguments->chase_into_ok;
    arguments->chase_into_ok = chase_if_unconditional;
    VexTranslateResult result = __real_LibVEX_Translate(arguments);
    if (result.status != VexTransOK || !result.n_cond_in_trace)
        return result;
    arguments->chase_into_ok = chase_nothing;
    return __real_LibVEX_Translate(arguments);
}

void translation_configure(void)
{
    VG_(clo_vex_control).iropt_register_updates_default = VexRegUpdAllregsAtMemAccess;
    VG_(clo_px_file_backed) = VexRegUpdSpAtMemAccess;
}

/*
 * A translation is faster if it may keep registers to itself until its end. But a handler that
 * mends a fault and returns needs them all as they were, so that ends when one is installed.
 */
void translation_note_syscall(UInt number, const UWord *arguments)
{
    bool sets_action = number == __NR_rt_sigaction;
#ifdef __NR_sigaction
    sets_action |= number == __NR_sigaction;
#endif
    if (!sets_action || (arguments[0] != VKI_SIGSEGV && arguments[0] != VKI_SIGBUS) ||
        VG_(clo_px_file_backed) == VexRegUpdAllregsAtMemAccess ||
        !VG_(am_is_valid_for_client)(arguments[1], sizeof(UWord), VKI_PROT_READ) ||
        *(const UWord *)arguments[1] <= (UWord)VKI_SIG_IGN)
        return;
    VG_(clo_px_file_backed) = VexRegUpdAllregsAtMemAccess;
    discard_all_translations();
}
