#include "engine/valgrind/translation.h"

#include "engine/probe/channel.h"
#include "engine/probe/code.h"

/* VEX checks the types of each translation three times, which takes a tenth of a compiler's run. */
WRAPPED(void, sanityCheckIRSB, (const IRSB *block, const HChar *caller, Bool is_flat, IRType word))
{
    if (channel_has(SETTING_SELF_CHECK))
        __real_sanityCheckIRSB(block, caller, is_flat, word);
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
    if (address % VKI_PAGE_SIZE < 6 && !program_can_read(address - 6, 6))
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

static bool keeps_all_registers(void)
{
    return VG_(clo_px_file_backed) == VexRegUpdAllregsAtMemAccess;
}

static void keep_all_registers(void)
{
    VG_(clo_px_file_backed) = VexRegUpdAllregsAtMemAccess;
    discard_all_translations();
}

static bool is_fault(UWord signal)
{
    return signal == VKI_SIGSEGV || signal == VKI_SIGBUS;
}

/* The action that the call installs for a fault, if that is a handler. */
static const UWord *fault_action(UInt number, const UWord *arguments)
{
    const UWord *action = (const UWord *)arguments[1];
    return number == __NR_rt_sigaction && is_fault(arguments[0]) &&
                   program_can_read(arguments[1], 2 * sizeof *action) &&
                   action[0] > (UWord)VKI_SIG_IGN
               ? action
               : NULL;
}

/* The linker does some of this for every program, before its entry point. */
static bool forbids_access(UInt number, const UWord *arguments)
{
    bool is_mmap = number == NUMBER_OF_MMAP;
    return (is_mmap || number == __NR_mprotect) && !(arguments[2] & VKI_PROT_WRITE) &&
           (!arguments[2] || (is_mmap ? arguments[3] & VKI_MAP_ANONYMOUS : code_has_entered()));
}

/*
 * A translation is faster if it may keep registers to itself until its end. But a handler that
 * mends a fault and goes on needs them all as they were. One that only reports a crash does not:
 * it asks for no context, in a program that has laid no trap.
 */
void translation_note_syscall(UInt number, const UWord *arguments)
{
    static bool has_handler, may_mend;
    const UWord *action = fault_action(number, arguments);
    has_handler |= action != NULL;
    may_mend |= (action && action[1] & VKI_SA_SIGINFO) || forbids_access(number, arguments);
    if (has_handler && may_mend && !keeps_all_registers())
        keep_all_registers();
}

void translation_note_sigreturn(Int signal)
{
    if (!is_fault(signal) || keeps_all_registers())
        return;
    channel_say(ASK_WARN, "a handler returned from a fault, which it was not expected to mend, so "
                          "the program may have gone on with stale registers; use --engine qemu");
    keep_all_registers();
}
