#include "engine/native/runtime/frame.h"

enum {
    RED_ZONE = 128,
    AUTODISARM = INT32_MIN,
    LEAST_STACK = 2048,
    LEGACY_STATE_SIZE = 512,
    STATE_DESCRIPTION_AT = 464, /* a mark, and then the size of the whole state */
    STATE_MARK = 0x46505853
};

typedef struct {
    uint64_t return_address;
    Context context;
    siginfo_t info;
} SignalFrame;

static const uint8_t places[REGISTER_COUNT] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                               REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                               REG_R12, REG_R13, REG_R14, REG_R15};

void frame_load_registers(Thread *thread, const Context *context)
{
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        thread->registers.values[i] = context->registers[places[i]];
    thread->registers.flags = context->registers[REG_EFL];
    thread->address = context->registers[REG_RIP];
    thread->cs = (uint16_t)context->registers[REG_CSGSFS];
}

void frame_store_registers(const Thread *thread, Context *context)
{
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        context->registers[places[i]] = thread->registers.values[i];
    context->registers[REG_EFL] = thread->registers.flags;
    context->registers[REG_RIP] = thread->address;
}

static bool is_within(const stack_t *stack, uint64_t sp)
{
    return sp - (uintptr_t)stack->ss_sp - 1 < stack->ss_size;
}

static bool is_on_alternate_stack(const Thread *thread, uint64_t sp)
{
    return !(thread->alternate_stack.ss_flags & AUTODISARM) &&
           is_within(&thread->alternate_stack, sp);
}

static size_t size_of_state(const uint8_t *state)
{
    const uint32_t *description = (const uint32_t *)(state + STATE_DESCRIPTION_AT);
    return description[0] == STATE_MARK ? description[1] : LEGACY_STATE_SIZE;
}

bool frame_push(Thread *thread, const Context *ours, const siginfo_t *info, const Action *action)
{
    uint64_t *values = thread->registers.values, sp = values[RSP] - RED_ZONE;
    stack_t *alternate = &thread->alternate_stack;
    bool is_alternate = is_on_alternate_stack(thread, values[RSP]);
    if (action->flags & SA_ONSTACK && alternate->ss_size && !is_on_alternate_stack(thread, sp)) {
        sp = (uintptr_t)alternate->ss_sp + alternate->ss_size;
        is_alternate = true;
    }
    size_t state_size = size_of_state(ours->vector_state);
    uint64_t state = (sp - state_size) & -UINT64_C(64);
    uint64_t at = ((state - sizeof(SignalFrame)) & -UINT64_C(16)) - sizeof(uint64_t);
    SignalFrame frame = {action->restorer, *ours, *info};
    frame_store_registers(thread, &frame.context);
    frame.context.stack = *alternate;
    frame.context.vector_state = (const uint8_t *)state;
    frame.context.mask = frame.context.registers[REG_OLDMASK] = thread->mask;
    if ((is_alternate && !is_within(alternate, at)) ||
        !write_program(state, ours->vector_state, state_size) ||
        !write_program(at, &frame, sizeof frame))
        return false;
    if (alternate->ss_flags & AUTODISARM)
        *alternate = (stack_t){.ss_flags = SS_DISABLE};
    values[RSP] = at;
    values[RAX] = 0;
    values[RDI] = (uint64_t)info->si_signo;
    values[RSI] = at + offsetof(SignalFrame, info);
    values[RDX] = at + offsetof(SignalFrame, context);
    thread->registers.flags &= ~(uint64_t)(FLAG_TRAP | FLAG_DIRECTION | FLAG_RESUME);
    thread->address = action->handler;
    return true;
}

static long set_alternate_stack(Thread *thread, stack_t wanted, uint64_t sp)
{
    int mode = wanted.ss_flags & ~AUTODISARM;
    if (is_on_alternate_stack(thread, sp))
        return -EPERM;
    if (mode && mode != SS_DISABLE && mode != SS_ONSTACK)
        return -EINVAL;
    if (mode != SS_DISABLE && wanted.ss_size < LEAST_STACK)
        return -ENOMEM;
    thread->alternate_stack = mode == SS_DISABLE ? (stack_t){.ss_flags = wanted.ss_flags} : wanted;
    return 0;
}

bool frame_pop(Thread *thread, Context *context)
{
    uint64_t sp = thread->registers.values[RSP];
    if (!read_program(context, sp, sizeof *context))
        return false;
    set_alternate_stack(thread, context->stack, sp);
    frame_load_registers(thread, context);
    return true;
}

long frame_serve_sigaltstack(Thread *thread, uint64_t wanted, uint64_t asked)
{
    uint64_t sp = thread->registers.values[RSP];
    stack_t old = thread->alternate_stack, given;
    old.ss_flags = (old.ss_flags & AUTODISARM) | (!old.ss_size                        ? SS_DISABLE
                                                  : is_on_alternate_stack(thread, sp) ? SS_ONSTACK
                                                                                      : 0);
    long result = !wanted ? 0
                  : read_program(&given, wanted, sizeof given)
                      ? set_alternate_stack(thread, given, sp)
                      : -EFAULT;
    return result || !asked || write_program(asked, &old, sizeof old) ? result : -EFAULT;
}
