#include "graph/follow_order.h"
#include "graph/follow_sp.h"
#include "graph_audit.h"
#include "graph_memory.h"

#include <string.h>

typedef enum {
    ARRIVAL_NONE,
    ARRIVAL_ANYWHERE,
    ARRIVAL_AT_HANDLER
} Coming;

/* A follower's find_site gets no user pointer. */
static struct {
    Setup setup;
    Record *record;
    Graph *graph;
    Tally *tally;
    Block *last; /* NULL if the thread does not go on from a block */
    OrderShared shared;
    OrderFollower order;
    SpShared sp;
    uint64_t stored_at, stored;
    Coming arrival;
    Stack other_thread;
} player;

static Site find_site(uint64_t address)
{
    return (Site){graph_function(player.graph, (uint32_t)(address / FUNCTION_SIZE - 1)),
                  address % FUNCTION_SIZE == 0};
}

static bool read_word(uint64_t address, uint64_t *word)
{
    *word = player.stored;
    return address == player.stored_at;
}

static const Stack *next_thread_stack(const void **cursor)
{
    return *cursor = *cursor ? NULL : &player.other_thread;
}

static Block *translate(const Event *event)
{
    Site site = find_site(event->address);
    Block model = {.address = event->address,
                   .end = event->address + BLOCK_SIZE,
                   .function = site.function,
                   .target = event->target,
                   .flow = event->flow,
                   .conditional = event->is_conditional,
                   .is_entry = site.is_entry,
                   .loads_sp = site.function->id == SWITCHER || site.function->id == LONGJMP,
                   .is_exit = event->is_exit,
                   .record = {event->address, .instructions = event->more_instructions + 1}};
    memset(model.record.lengths, 1, event->more_instructions);
    model.record.lengths[event->more_instructions] = BLOCK_SIZE - event->more_instructions;
    Block *block = graph_add_block(player.graph, &model);
    tally_make_room(player.tally);
    return block;
}

static void fork_child(void)
{
    Token position = player.tally->counts[COUNT_POSITION];
    graph_restart(player.graph, player.record = record_open());
    tally_restart(player.tally);
    player.tally->counts[COUNT_POSITION] = position;
}

/* Each short cut is tried wherever its comment allows. */
static bool try_by_order(const Block *to)
{
    OrderFollower *follower = &player.order;
    bool is_stub = block_is_stub(to);
    if (is_stub || to->is_entry)
        return follow_order_try_call(follower, to->token, false, is_stub) ||
               follow_order_try_call(follower, to->token, true, is_stub) ||
               (!is_stub && follow_order_try_leave_stub(follower, to->token));
    return follow_order_try_return(follower, to->token) ||
           follow_order_try_stay(follower->tally.counts, to->token) ||
           follow_order_try_either_way(follower, to->token);
}

static void play_by_order(const Event *event)
{
    OrderFollower *follower = &player.order;
    if (event->kind == EVENT_BLOCK) {
        const Block *to = translate(event);
        if (!player.setup.takes_short_cuts || !try_by_order(to))
            follow_order_transfer(follower, to);
        follow_order_count(follower, to->token);
    } else if (event->kind == EVENT_SIGRETURN) {
        follow_order_sigreturn(follower);
    } else if (event->kind == EVENT_SETJMP && player.tally->stack.depth) {
        jumps_note_setjmp(&follower->jumps, player.tally, follower->interrupted, event->address);
    } else if (event->kind == EVENT_LONGJMP) {
        jumps_note_longjmp(&follower->jumps, event->address);
    } else if (event->kind == EVENT_OTHER_THREAD) {
        follow_order_end_thread(follower);
    }
}

static bool try_by_sp(Block *from, uint64_t target, uint64_t sp)
{
    Tally *tally = player.tally;
    const Shortcut *way = follow_sp_shortcut(player.graph, from, target);
    Site to = find_site(target);
    if (block_is_stub(from))
        return from->flow == FLOW_INDIRECT_JUMP &&
               follow_sp_try_leave_stub(tally, follow_sp_pending_shortcut(tally, target));
    if (from->is_exit)
        return false;
    if (from->flow == FLOW_RETURN)
        return follow_sp_try_return(tally, target, sp);
    if (from->flow == FLOW_INDIRECT_JUMP)
        return (to.function == from->function && !to.is_entry) ||
               follow_sp_try_tail_call(tally, from, way, sp);
    if (from->flow == FLOW_CALL && to.function->id == STUB)
        return follow_sp_try_call_stub(tally, from, sp);
    if (from->flow == FLOW_CALL || from->flow == FLOW_INDIRECT_CALL)
        return follow_sp_try_call(tally, from, way, sp);
    return follow_sp_try_jump(tally, from, way);
}

static void depart(Block *from, uint64_t target, uint64_t sp)
{
    bool is_branch = from->flow == FLOW_NEXT || from->flow == FLOW_JUMP;
    if (is_branch && !from->is_exit && find_site(target).function == from->function)
        return;
    if (from->flow == FLOW_RETURN)
        sp -= WORD_SIZE;
    if (!player.setup.takes_short_cuts || !try_by_sp(from, target, sp))
        follow_sp_transfer(&player.sp, player.tally, from, target, sp);
}

static void come_to(const Event *event)
{
    if (player.arrival == ARRIVAL_AT_HANDLER)
        follow_sp_enter_handler(&player.sp, player.tally, event->address, event->sp);
    else if (player.arrival == ARRIVAL_ANYWHERE)
        follow_sp_arrive(&player.sp, player.tally, event->address, event->sp);
    else if (player.last)
        depart(player.last, event->address, event->sp);
    player.arrival = ARRIVAL_NONE;
    player.last = NULL;
}

static void switch_threads(void)
{
    Stack next = player.other_thread;
    player.other_thread = tally_suspend(player.tally);
    tally_resume(player.tally, next);
    tally_collect(player.tally, next.depth ? next.was_collecting : player.graph->collects_at_start);
    player.arrival = next.depth ? ARRIVAL_NONE : ARRIVAL_ANYWHERE;
}

static void play_by_sp(const Event *event)
{
    if (event->kind == EVENT_BLOCK) {
        come_to(event);
        player.last = translate(event);
        tally_count(player.tally, player.last->token);
    } else if (event->kind == EVENT_SIGNAL) {
        come_to(event);
        follow_sp_interrupt(&player.sp, player.tally, event->sp);
        player.arrival = ARRIVAL_AT_HANDLER;
    } else if (event->kind == EVENT_SIGRETURN) {
        player.arrival = ARRIVAL_ANYWHERE;
    } else if (event->kind == EVENT_UNMAP) {
        follow_sp_forget_code(player.graph);
    } else if (event->kind == EVENT_STORE) {
        player.stored_at = event->sp;
        player.stored = event->target;
    } else if (event->kind == EVENT_OTHER_THREAD) {
        come_to(event);
        switch_threads();
    }
}

static void start(Setup setup)
{
    memset(&player, 0, sizeof player);
    player.setup = setup;
    player.record = record_open();
    player.graph = graph_new(&test_memory, player.record, setup.by_order ? RECORD_MAX_BLOCKS : 0);
    player.graph->has_toggles = player.graph->has_watches = setup.has_toggles;
    player.graph->collects_at_start = !setup.has_toggles;
    for (uint32_t id = FIRST_FUNCTION; id < FUNCTIONS; id++)
        graph_add_function(player.graph, (FunctionRecord){0, id},
                           id == TOGGLER ? TRAIT_TOGGLES : 0);
    player.tally = &player.order.tally;
    tally_init(player.tally, player.graph);
    player.order.shared = &player.shared;
    follow_order_add_handler(&player.shared, &test_memory, AT(HANDLER, 0));
    player.sp.find_site = find_site;
    player.sp.read_word = read_word;
    player.sp.next_thread_stack = next_thread_stack;
    player.arrival = ARRIVAL_ANYWHERE;
}

/* Closing the calls that are open must change no cost: a killed process cannot do it. */
static void finish(const Outcome *outcome)
{
    Outcome closed = {0};
    follow_order_end_thread(&player.order);
    audit_stack(player.tally, &closed);
    audit_record(player.record, player.tally, &closed);
    REQUIRE(memcmp(closed.costs.inclusive, outcome->costs.inclusive,
                   sizeof closed.costs.inclusive) == 0);
    follow_sp_clear(&player.sp, player.graph);
    stack_clear(&player.other_thread, &test_memory);
    map_clear(&player.shared.handlers, &test_memory, 0);
    tally_clear(player.tally);
    graph_free(player.graph);
    record_close();
    REQUIRE(bytes_in_use == 0);
}

Outcome play(const Event *events, size_t count, Setup setup)
{
    Outcome outcome = {0};
    start(setup);
    for (const Event *event = events; event < events + count; event++) {
        if (event->kind == EVENT_FORK) {
            audit_record(player.record, player.tally, &outcome);
            fork_child();
        } else if (event->kind == EVENT_TOGGLE) {
            tally_collect(player.tally, !player.tally->collecting);
        } else if (setup.by_order) {
            play_by_order(event);
        } else {
            play_by_sp(event);
        }
        audit_stack(player.tally, &outcome);
    }
    audit_record(player.record, player.tally, &outcome);
    finish(&outcome);
    return outcome;
}
