#include "engine/valgrind/threads.h"

#include "engine/probe/channel.h"
#include "engine/valgrind/mappings.h"
#include "engine/valgrind/signal_mask.h"
#include "engine/valgrind/translation.h"

#include <callgrind.h>

SpFollower follower;
Tally running;
bool is_instrumenting;
Token requesting_block;

/* How a thread comes to its next instruction, if no call, jump or return leads there. */
typedef enum {
    ARRIVAL_NONE,
    ARRIVAL_ANYWHERE,
    ARRIVAL_AT_HANDLER
} Arrival;

/* The core uses an id again once its thread has ended, and with it we use the tally again. */
typedef struct {
    Arrival arrival;
    uint32_t number; /* from 1; 0 once it has ended */
    Stack stack;     /* while another runs on the shared tally */
    Tally tally;     /* while another runs, if threads are kept apart */
} Thread;

static Thread *threads;
static ThreadId current = 1, highest = 1;
static UInt most_threads;
static uint32_t last_number;
static bool are_apart, has_forked;

static void switch_to(ThreadId id)
{
    if (id == current)
        return;
    Thread *old = &threads[current], *next = &threads[id];
    current = id;
    if (are_apart) {
        Graph *graph = running.graph;
        old->tally = running;
        running = next->tally;
        if (!running.graph)
            tally_init(&running, graph);
        tally_make_room(&running);
        running.record->thread = next->number;
        old->tally.record->is_waiting = true;
        running.record->is_waiting = false;
        follow_sp_use(&follower, &running);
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
    Arrival arrival = threads[id].arrival;
    threads[id].arrival = ARRIVAL_NONE;
    if (!is_instrumenting)
        return;
    if (arrival == ARRIVAL_AT_HANDLER)
        follow_sp_enter_handler(&follower, VG_(get_IP)(id), VG_(get_SP)(id));
    else if (arrival == ARRIVAL_ANYWHERE)
        follow_sp_arrive(&follower, VG_(get_IP)(id), VG_(get_SP)(id));
}

static void on_run(ThreadId id, ULong blocks_so_far)
{
    settle(id);
}

/* For a crash or a kill to be told of. */
static void on_pause(ThreadId id, ULong blocks_so_far)
{
    uint32_t function = running.stack.depth ? tally_top(&running)->function : FUNCTION_STUB;
    running.collected[COUNT_POSITION] = token_new(DEPARTS_OTHERWISE, function, 0, 0);
}

static void on_create(ThreadId parent, ThreadId id)
{
    highest = VG_MAX(highest, id);
    threads[id].arrival = ARRIVAL_ANYWHERE;
    threads[id].number = ++last_number;
    threads[id].stack.was_collecting = running.graph->collects_at_start;
}

static void on_first_instruction(ThreadId id)
{
    if (threads[id].number == 1)
        mappings_start(VG_(get_IP)(id));
    switch_to(id);
    tally_collect(&running, running.graph->collects_at_start);
    running.record->thread = threads[id].number;
}

/* Threads that the end of the process takes with it stay in the record, as they stood. */
void threads_note_exit(ThreadId id)
{
    switch_to(id);
    tally_drop_stack(&running);
    if (are_apart) {
        channel_ask((Asked){ASK_THREAD_END, .number = running.number});
        running.record->thread = 0;
    }
    threads[id].number = 0;
}

static void on_signal(ThreadId id, Int number, Bool on_alternate_stack)
{
    settle(id);
    if (is_instrumenting)
        follow_sp_interrupt(&follower, VG_(get_SP)(id));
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
    threads[id].number = last_number = 1;
    channel_reopen();
    graph_restart(running.graph, &channel_process()->record);
    tally_restart(&running);
    running.record->thread = 1;
    follow_sp_use(&follower, &running);
}

/* In the child the core clears every thread's place, used or not, and would copy a page for each.
 */
static void on_fork(ThreadId id)
{
    switch_to(id);
    VG_N_THREADS = highest + 1;
}

static void on_fork_parent(ThreadId id)
{
    has_forked = true;
}

void threads_note_result(SysRes result)
{
    if (has_forked && !sr_isError(result))
        channel_ask((Asked){ASK_FORKED, .number = sr_Res(result)});
    has_forked = false;
    VG_N_THREADS = most_threads;
}

/* Nothing is known of the calls that are made meanwhile, so every stack starts afresh. */
static void set_instrumenting(ThreadId id, bool wanted)
{
    if (wanted == is_instrumenting)
        return;
    is_instrumenting = wanted;
    requesting_block = 0;
    discard_all_translations();
    parked_clear(&follower.parked, running.graph->memory);
    for (ThreadId other = 1; other <= highest; other++) {
        if (!threads[other].number)
            continue;
        switch_to(other);
        tally_drop_stack(&running);
        threads[other].arrival = ARRIVAL_ANYWHERE;
    }
    switch_to(id);
}

static const char *label_at(Addr address)
{
    static char label[256];
    size_t length = 0;
    while (length + 1 < sizeof label &&
           VG_(am_is_valid_for_client)(address + length, 1, VKI_PROT_READ) &&
           (label[length] = ((const char *)address)[length]))
        length++;
    label[length] = '\0';
    return label;
}

static Bool on_request(ThreadId id, UWord *arguments, UWord *result)
{
    if (!VG_IS_TOOL_USERREQ('C', 'T', arguments[0]))
        return False;
    switch_to(id);
    *result = 0;
    switch (arguments[0]) {
    case VG_USERREQ__DUMP_STATS:
        channel_ask((Asked){ASK_DUMP, .number = running.number});
        break;
    case VG_USERREQ__DUMP_STATS_AT:
        channel_ask((Asked){ASK_DUMP, .number = running.number, .text = label_at(arguments[1])});
        break;
    case VG_USERREQ__ZERO_STATS:
        channel_ask((Asked){ASK_ZERO, .number = running.number});
        break;
    case VG_USERREQ__TOGGLE_COLLECT:
        tally_collect(&running, !running.collecting);
        break;
    case VG_USERREQ__START_INSTRUMENTATION:
    case VG_USERREQ__STOP_INSTRUMENTATION:
        set_instrumenting(id, arguments[0] == VG_USERREQ__START_INSTRUMENTATION);
        break;
    default:
        channel_say(ASK_WARN,
                    "the program made Callgrind request %lu, which rtldsig does not know; use "
                    "rtldsig callgrind",
                    arguments[0] & 0xffff);
    }
    return True;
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
    VG_(atfork)(on_fork, on_fork_parent, on_fork_child);
}

void threads_start(Graph *graph, Site (*find_site)(uint64_t address))
{
    most_threads = VG_N_THREADS;
    threads = graph->memory->allocate(most_threads * sizeof *threads);
    are_apart = channel_has(SETTING_SEPARATE_THREADS);
    is_instrumenting = !channel_has(SETTING_START_UNINSTRUMENTED);
    tally_init(&running, graph);
    follower.find_site = find_site;
    follow_sp_use(&follower, &running);
}
