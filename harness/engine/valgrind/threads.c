#include "engine/valgrind/threads.h"

#include "engine/probe/channel.h"
#include "engine/probe/process.h"
#include "engine/probe/requests.h"
#include "engine/probe/threads.h"
#include "engine/valgrind/mappings.h"
#include "engine/valgrind/signal_mask.h"
#include "engine/valgrind/translation.h"

SpShared stacks;
Tally running;
bool is_instrumenting;
Token requesting_block;
uint32_t calling_block;

/* How a thread comes to its next instruction, if no call, jump or return leads there. */
typedef enum {
    ARRIVAL_NONE,
    ARRIVAL_ANYWHERE,
    ARRIVAL_AT_HANDLER
} Coming;

/* The core uses an id again once its thread has ended, and with it we use the tally again. */
typedef struct {
    Coming arrival;
    bool is_alive;
    SyscallStart syscall;
    Stack stack; /* while another runs on the shared tally */
    Tally tally; /* while another runs, if threads are kept apart */
} Thread;

static Thread *threads;
static ThreadId current = 1, highest = 1;
static UInt most_threads;
static Fork last_fork;
static bool are_apart, has_forked;

static void switch_to(ThreadId id)
{
    if (id == current)
        return;
    Thread *old = &threads[current], *next = &threads[id];
    current = id;
    if (are_apart) {
        old->tally = running;
        running = next->tally;
        tally_make_room(&running);
        old->tally.record->is_waiting = true;
        running.record->is_waiting = false;
        return;
    }
    old->stack = tally_suspend(&running);
    tally_resume(&running, next->stack);
    tally_collect(&running, next->stack.was_collecting);
    next->stack = (Stack){0};
}

static void settle(ThreadId id)
{
    switch_to(id);
    if (requesting_block)
        tally_count(&running, requesting_block);
    requesting_block = 0;
    Coming arrival = threads[id].arrival;
    threads[id].arrival = ARRIVAL_NONE;
    if (!is_instrumenting)
        return;
    if (arrival == ARRIVAL_AT_HANDLER)
        follow_sp_enter_handler(&stacks, &running, VG_(get_IP)(id), VG_(get_SP)(id));
    else if (arrival == ARRIVAL_ANYWHERE)
        follow_sp_arrive(&stacks, &running, VG_(get_IP)(id), VG_(get_SP)(id));
}

/* Nothing is known of the calls that are made meanwhile, so every stack starts afresh. */
static void obey(ThreadId id, RequestOutcome outcome)
{
    if (outcome != (is_instrumenting ? REQUEST_STOP_INSTRUMENTING : REQUEST_START_INSTRUMENTING))
        return;
    channel_process()->is_uninstrumented = is_instrumenting;
    is_instrumenting = !is_instrumenting;
    requesting_block = 0;
    discard_all_translations();
    for (ThreadId other = 1; other <= highest; other++) {
        if (!threads[other].is_alive)
            continue;
        switch_to(other);
        follow_sp_lose_track(&stacks, &running);
        threads[other].arrival = ARRIVAL_ANYWHERE;
    }
    switch_to(id);
}

static void on_run(ThreadId id, ULong blocks_so_far)
{
    settle(id);
    running.record->is_waiting = false;
}

/* For a crash or a kill to be told of. */
static void on_pause(ThreadId id, ULong blocks_so_far)
{
    uint32_t function = running.stack.depth ? tally_top(&running)->function : FUNCTION_STUB;
    running.collected[COUNT_POSITION] = token_new(DEPARTS_OTHERWISE, function, 0, 0);
    obey(id, requests_take_order(&running));
}

void threads_note_syscall(ThreadId id)
{
    switch_to(id);
    threads[id].syscall = threads_before_syscall(&running, calling_block);
    calling_block = 0;
}

static void on_create(ThreadId parent, ThreadId id)
{
    highest = VG_MAX(highest, id);
    threads[id].arrival = ARRIVAL_ANYWHERE;
    threads[id].is_alive = true;
    if (are_apart) /* now, so that threads are numbered in the order of their making */
        threads_begin(running.graph, id == current ? &running : &threads[id].tally);
    threads[id].stack.was_collecting = running.graph->collects_at_start;
}

static void on_first_instruction(ThreadId id)
{
    static bool has_begun;
    if (!has_begun)
        mappings_start(VG_(get_IP)(id));
    has_begun = true;
}

/* Threads that the end of the process takes with it stay in the record, as they stood. */
void threads_note_exit(ThreadId id)
{
    switch_to(id);
    if (are_apart)
        threads_end(&running);
    else
        tally_drop_stack(&running);
    threads[id].is_alive = false;
}

static void on_signal(ThreadId id, Int number, Bool on_alternate_stack)
{
    settle(id);
    if (is_instrumenting)
        follow_sp_interrupt(&stacks, &running, VG_(get_SP)(id));
    threads[id].arrival = ARRIVAL_AT_HANDLER;
}

static void on_sigreturn(ThreadId id, Int number)
{
    signal_mask_after_sigreturn(id);
    translation_note_sigreturn(number);
    threads[id].arrival = ARRIVAL_ANYWHERE;
}

/* The other threads are gone, and their edges were in the parent's record. */
static void on_fork_child(ThreadId id)
{
    for (ThreadId other = 1; other <= highest; other++)
        if (other != id)
            threads[other] = (Thread){0};
    highest = id;
    has_forked = false;
    process_start_child(last_fork, &running);
}

static void on_fork(ThreadId id)
{
    switch_to(id);
    last_fork = process_before_fork(&running);
    has_forked = true;
    /* In the child the core clears every thread's slot, used or not, and would copy a page for
     * each. */
    VG_N_THREADS = highest + 1;
}

void threads_note_result(ThreadId id, SysRes result)
{
    switch_to(id);
    threads_after_syscall(&running, threads[id].syscall);
    obey(id, requests_take_order(&running));
    if (has_forked)
        process_after_fork(last_fork, sr_isError(result) ? 0 : (long)sr_Res(result));
    has_forked = false;
    VG_N_THREADS = most_threads;
}

static void read_text(uint64_t address, char *buffer, size_t size)
{
    size_t length = 0;
    while (length + 1 < size && program_can_read((Addr)address + length, 1) &&
           (buffer[length] = ((const char *)(Addr)address)[length]))
        length++;
    buffer[length] = '\0';
}

static bool read_word(uint64_t address, uint64_t *word)
{
    bool is_mapped = program_can_read((Addr)address, sizeof(UWord));
    if (is_mapped)
        *word = *(const UWord *)(Addr)address;
    return is_mapped;
}

static const Stack *next_thread_stack(const void **cursor)
{
    const Thread *thread = *cursor ? (const Thread *)*cursor + 1 : &threads[1];
    *cursor = thread;
    if (thread > &threads[highest])
        return NULL;
    return thread == &threads[current] ? &running.stack
           : are_apart                 ? &thread->tally.stack
                                       : &thread->stack;
}

static Bool on_request(ThreadId id, UWord *arguments, UWord *result)
{
    switch_to(id);
    RequestOutcome outcome = requests_serve(&running, arguments[0], arguments[1], read_text);
    obey(id, outcome);
    *result = 0;
    return outcome != REQUEST_NOT_OURS;
}

void threads_track(void)
{
    VG_(track_start_client_code)(on_run);
    VG_(track_pre_thread_ll_create)(on_create);
    VG_(track_pre_thread_first_insn)(on_first_instruction);
    VG_(track_stop_client_code)(on_pause);
    VG_(track_pre_deliver_signal)(on_signal);
    VG_(track_post_deliver_signal)(on_sigreturn);
    VG_(needs_client_requests)(on_request);
    VG_(atfork)(on_fork, NULL, on_fork_child);
}

void threads_start(Graph *graph, Site (*find_site)(uint64_t address))
{
    most_threads = VG_N_THREADS;
    threads = graph->memory->allocate(most_threads * sizeof *threads);
    are_apart = channel_has(SETTING_SEPARATE_THREADS);
    is_instrumenting = !channel_has(SETTING_START_UNINSTRUMENTED);
    if (are_apart)
        tally_init(&running, graph); /* on_create numbers it */
    else
        threads_begin(graph, &running);
    is_instrumenting |= requests_take_order(&running) == REQUEST_START_INSTRUMENTING;
    channel_process()->is_uninstrumented = !is_instrumenting;
    stacks = (SpShared){find_site, read_word, next_thread_stack, NULL};
}
