/*
 * The truth comes from the definitions alone: a block costs its own function, and once each
 * function that has a call open on the stack that runs it.
 */
#include "graph_model.h"

#include "graph_memory.h"

#include <string.h>

enum {
    MOST_DEPTH = 24,
    COROUTINES = 4,
    MOST_SIGNALS = 3,
    FRAME_SIZE = 64,
    STACK_SIZE = 0x100000,
    SIGNAL_FRAME_SIZE = 0x400,
    LONGEST_STEP = 400 /* in events */
};

/* The blocks of each function. A call returns to the next one. */
enum {
    BODY = 1,
    RETURNS,
    JUMPS_BY_POINTER,
    CALLS_BY_POINTER,
    BY_CALLEE = 16 /* from here on, four for each way to each callee */
};

typedef enum {
    DIRECTLY,
    BY_POINTER,
    THROUGH_STUB,
    THROUGH_TRAMPOLINE,
    WAYS
} Way;

typedef struct {
    unsigned function;
    unsigned chain; /* a bit for it, and for each function whose tail call led to it */
    bool has_looped, has_mark;
    uint64_t return_address, sp;
} Call;

/* A coroutine, or a signal handler. */
typedef struct Context {
    Call calls[MOST_DEPTH + 2];
    unsigned depth;
    uint64_t goes_on_at;
    struct Context *interrupted;
    bool was_collecting;
} Context;

static struct {
    History history;
    Setup setup;
    uint64_t random;
    Context coroutines[COROUTINES], handlers[MOST_SIGNALS], *now;
    unsigned signals;
    bool is_collecting, is_toggler_open;
    bool blocks_signals;
} model;

static unsigned choose(unsigned bound)
{
    return random_below(&model.random, bound);
}

static void emit(Event event)
{
    REQUIRE(model.history.count < MODEL_MOST_EVENTS);
    model.history.events[model.history.count++] = event;
}

static Call *top(void)
{
    return &model.now->calls[model.now->depth - 1];
}

static uint64_t body_sp(void)
{
    return top()->sp - FRAME_SIZE + WORD_SIZE;
}

static bool is_open(unsigned function)
{
    for (unsigned i = 0; i < model.now->depth; i++)
        if (model.now->calls[i].chain >> function & 1)
            return true;
    return false;
}

static void note_toggler(void)
{
    if (model.setup.has_toggles && model.is_toggler_open != is_open(TOGGLER))
        model.is_collecting = !model.is_collecting;
    model.is_toggler_open = is_open(TOGGLER);
}

static void move_to(Context *context)
{
    model.now = context;
    model.is_toggler_open = is_open(TOGGLER);
}

static void take_brief_signal(const Event *next);

/* The running function pays for the block, be it its own or a stub. */
static void run(Event block)
{
    if (!model.blocks_signals && model.signals < MOST_SIGNALS && choose(40) == 0)
        take_brief_signal(&block);
    block.more_instructions = block.address / BLOCK_SIZE % 7;
    emit(block);
    uint64_t cost = model.is_collecting ? block.more_instructions + 1 : 0;
    model.history.costs.self[top()->function] += cost;
    for (unsigned function = 0; function < FUNCTIONS; function++)
        model.history.costs.inclusive[function] += is_open(function) ? cost : 0;
}

static void run_at(uint64_t address, uint64_t sp, Flow flow, uint64_t target)
{
    run((Event){EVENT_BLOCK, address, sp, flow, .target = target});
}

static void branch_from(uint64_t address, uint64_t sp)
{
    run_at(address, sp, FLOW_JUMP, address - address % FUNCTION_SIZE + BODY * BLOCK_SIZE);
}

/* A tail call has no return address. */
static void open_call(unsigned caller, unsigned callee, uint64_t return_address)
{
    if (return_address) {
        Call call = {.return_address = return_address, .sp = top()->sp - FRAME_SIZE};
        model.now->calls[model.now->depth++] = call;
    }
    Call *call = top();
    call->has_looped = call->chain >> callee & 1;
    call->has_mark = false;
    call->chain |= 1U << callee;
    call->function = callee;
    bool was_collecting = model.is_collecting;
    note_toggler();
    model.history.costs.calls[caller][callee] += was_collecting || model.is_collecting;
    branch_from(AT(callee, 0), call->sp);
}

static void close_call(void)
{
    Call call = *top();
    run_at(AT(call.function, RETURNS), body_sp(), FLOW_RETURN, 0);
    model.now->depth--;
    note_toggler();
    if (top()->function == SIGNAL)
        return;
    branch_from(call.return_address, call.sp + WORD_SIZE);
}

static uint64_t site_of(unsigned caller, unsigned callee, Way way)
{
    return AT(caller, BY_CALLEE + 4 * (callee * WAYS + way));
}

static void call(unsigned callee, Way way, bool is_tail)
{
    unsigned caller = top()->function;
    uint64_t site = site_of(caller, callee, way) + (is_tail ? 2 * BLOCK_SIZE : 0);
    uint64_t stub = AT(STUB, 2 * callee), sp = top()->sp - (is_tail ? 0 : FRAME_SIZE);
    if (way == BY_POINTER)
        run_at(site = AT(caller, is_tail ? JUMPS_BY_POINTER : CALLS_BY_POINTER), body_sp(),
               is_tail ? FLOW_INDIRECT_JUMP : FLOW_INDIRECT_CALL, 0);
    else
        run_at(site, body_sp(), is_tail ? FLOW_JUMP : FLOW_CALL,
               way == DIRECTLY ? AT(callee, 0) : stub);
    uint64_t return_address = is_tail ? 0 : site + BLOCK_SIZE;
    if (way >= THROUGH_STUB)
        run_at(stub, sp, FLOW_INDIRECT_JUMP, 0);
    if (way == THROUGH_TRAMPOLINE) {
        run_at(stub + BLOCK_SIZE, sp, FLOW_INDIRECT_JUMP, 0);
        open_call(caller, TRAMPOLINE, return_address);
        call(GAMMA, DIRECTLY, false);
        close_call();
        run((Event){EVENT_BLOCK, AT(TRAMPOLINE, RETURNS), body_sp(), FLOW_INDIRECT_JUMP,
                    .is_exit = true});
        top()->chain &= ~(1U << TRAMPOLINE);
        return_address = 0;
    }
    open_call(caller, callee, return_address);
}

static void deliver_signal(uint64_t address, uint64_t sp)
{
    emit((Event){EVENT_SIGNAL, address, .sp = sp});
    /* An alternate stack may lie above or below. */
    unsigned place = model.signals ? 2 : choose(3);
    sp = place == 2 ? sp - SIGNAL_FRAME_SIZE : STACK_SIZE + place * (COROUTINES + 1) * STACK_SIZE;
    Context *handler = &model.handlers[model.signals++];
    *handler = (Context){.calls = {{SIGNAL, 1 << SIGNAL, .sp = sp}},
                         .depth = 1,
                         .interrupted = model.now,
                         .was_collecting = model.is_collecting};
    move_to(handler);
    model.is_collecting = !model.setup.has_toggles;
    bool blocked = model.blocks_signals;
    model.blocks_signals = true; /* by order alone, a handler that has not run is not seen */
    open_call(SIGNAL, HANDLER, AT(RESTORER, 0));
    model.blocks_signals = blocked;
}

static void leave_handler(void)
{
    model.is_collecting = model.now->was_collecting;
    model.signals--;
    move_to(model.now->interrupted);
}

static void return_from_signal(void)
{
    bool blocked = model.blocks_signals;
    model.blocks_signals = true;
    close_call();
    top()->sp += WORD_SIZE;
    open_call(SIGNAL, RESTORER, 1);
    emit((Event){.kind = EVENT_SIGRETURN});
    leave_handler();
    model.blocks_signals = blocked;
}

/* One that can come in the middle of anything. */
static void take_brief_signal(const Event *next)
{
    deliver_signal(next->address, next->sp);
    call(ALPHA, choose(WAYS), false);
    close_call();
    return_from_signal();
}

static uint64_t buffer_of(const Call *call)
{
    return call->sp - FRAME_SIZE / 2;
}

static void set_mark(void)
{
    uint64_t buffer = buffer_of(top());
    top()->has_mark = true;
    call(SETJMP, THROUGH_STUB, false);
    emit((Event){EVENT_SETJMP, .address = buffer});
    close_call();
}

/* To any frame that has called setjmp, here or in what a signal interrupted. */
static void jump_to_mark(void)
{
    Context *context = model.now;
    while (context->interrupted && choose(2))
        context = context->interrupted;
    unsigned depth = 1 + choose(context->depth);
    while (depth && !context->calls[depth - 1].has_mark)
        depth--;
    if (!depth)
        return;
    call(LONGJMP, DIRECTLY, false);
    model.blocks_signals = true; /* by order alone, the buffer is known only for the next jump */
    emit((Event){EVENT_LONGJMP, .address = buffer_of(&context->calls[depth - 1])});
    run_at(AT(LONGJMP, JUMPS_BY_POINTER), body_sp(), FLOW_INDIRECT_JUMP, 0);
    while (model.now != context)
        leave_handler();
    context->depth = depth;
    note_toggler();
    branch_from(site_of(top()->function, SETJMP, THROUGH_STUB) + BLOCK_SIZE, body_sp());
    model.blocks_signals = false;
}

static void start_coroutine(Context *context, unsigned function)
{
    uint64_t sp = (uint64_t)(context - model.coroutines + 2) * STACK_SIZE;
    *context = (Context){.calls = {{function, 1U << function, .sp = sp}}, .depth = 1};
    move_to(context);
    branch_from(AT(function, 0), sp);
}

/* As swapcontext does it, by a return, or as assembly may, by a jump. */
static void switch_to(Context *next)
{
    if (next == model.now)
        return;
    call(SWITCHER, DIRECTLY, false);
    run_at(AT(SWITCHER, RETURNS), body_sp(), choose(2) ? FLOW_RETURN : FLOW_INDIRECT_JUMP, 0);
    model.now->goes_on_at = top()->return_address;
    model.now->depth--;
    /* Between coroutines, collection is as the thread's own stack has it. */
    if (model.now == model.coroutines)
        model.now->was_collecting = model.is_collecting;
    model.is_collecting = model.coroutines[0].was_collecting;
    if (!next->depth) {
        start_coroutine(next, ALPHA + choose(2));
        return;
    }
    move_to(next);
    model.is_collecting ^= model.setup.has_toggles && next != model.coroutines && is_open(TOGGLER);
    branch_from(next->goes_on_at, body_sp());
}

static void step(void)
{
    unsigned choice = choose(100), callee = ALPHA + choose(TOGGLER - ALPHA + 1);
    bool is_first = model.now->depth == 1, has_room = model.now->depth < MOST_DEPTH;
    /* Which tail calls of a loop are still open after a jump into it is a matter of taste. */
    bool may_be_left = has_room && !top()->has_looped;
    if (choice < 32 && has_room) {
        call(callee, choose(WAYS), false);
    } else if (choice < 45 && callee != top()->function) {
        call(callee, choose(WAYS), true);
    } else if (choice < 78 && model.now->interrupted && model.now->depth == 2) {
        return_from_signal();
    } else if (choice < 78 && !is_first) {
        close_call();
    } else if (choice < 84 && may_be_left) {
        set_mark();
    } else if (choice < 88 && has_room) {
        jump_to_mark();
    } else if (choice < 91 && model.signals + 1 < MOST_SIGNALS) {
        deliver_signal(AT(top()->function, BODY), body_sp());
    } else if (choice < 97 && may_be_left && !model.setup.by_order && !model.signals) {
        switch_to(&model.coroutines[choose(COROUTINES)]);
    } else if (choice == 97 && choose(8) == 0) {
        emit((Event){.kind = EVENT_FORK});
        model.history.costs = (Costs){0};
    } else if (choice == 98) {
        emit((Event){.kind = EVENT_UNMAP});
    }
    branch_from(AT(top()->function, BODY), body_sp());
}

const History *model_run(uint64_t seed, Setup setup)
{
    memset(&model, 0, sizeof model);
    model.setup = setup;
    model.random = seed;
    model.is_collecting = !setup.has_toggles;
    model.blocks_signals = true;
    start_coroutine(&model.coroutines[0], MAIN);
    model.blocks_signals = false;
    while (model.history.count + LONGEST_STEP < MODEL_MOST_EVENTS)
        step();
    return &model.history;
}
