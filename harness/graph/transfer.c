#include "graph/transfer.h"

static uint32_t pending_edge(Tally *tally, uint32_t function)
{
    return tally_edge(tally, token_block(tally->stack.pending.site->token), function);
}

uint32_t transfer_complete(Tally *tally, uint32_t function)
{
    uint32_t edge = pending_edge(tally, function);
    tally_call_along(tally, transfer_end_stubs(tally, edge), function, edge);
    return edge;
}

void transfer_drop_pending(Tally *tally)
{
    if (tally->stack.pending.site)
        transfer_end_stubs(tally, pending_edge(tally, FUNCTION_STUB));
}

uint64_t transfer_way_back(const Tally *tally)
{
    const Transfer *pending = &tally->stack.pending;
    return pending->site && !pending->is_tail ? pending->site->end
                                              : tally_top(tally)->return_address;
}

void transfer_enter_uncalled(Tally *tally, uint32_t function, uint64_t sp)
{
    Transfer transfer = {.is_tail = tally->stack.depth > 0, .sp = sp};
    tally_push(tally, transfer, function, tally_edge(tally, NO_SITE, function));
}

void transfer_enter_handler(Tally *tally, uint32_t handler, uint64_t sp)
{
    /* It has no frame on the real stack, so it stands just above the handler's. */
    transfer_enter_uncalled(tally, FUNCTION_SIGNAL, sp + 1);
    transfer_begin(tally, (Transfer){graph_block(tally->graph, BLOCK_SIGNAL), .sp = sp}, handler);
}

uint32_t transfer_jump(Tally *tally, Block *from, Site to)
{
    uint32_t function = to.function->id;
    if (!to.is_entry && function != FUNCTION_STUB &&
        tally->newest[function] > tally_top(tally)->base) {
        tally_pop_to(tally, tally->newest[function]);
        return NO_EDGE;
    }
    return transfer_begin(tally, (Transfer){from, .is_tail = true}, function);
}

bool transfer_leave_trampoline(Tally *tally, const Block *from, uint32_t function)
{
    uint32_t depth = from->is_exit ? tally->newest[from->function->id] : 0;
    if (!depth || !tally->stack.frames[depth - 1].site)
        return false;
    Frame frame = tally->stack.frames[depth - 1];
    tally_pop_to(tally, depth - 1);
    transfer_begin(
        tally,
        (Transfer){graph_block(tally->graph, frame.site), frame.base != depth - 1, .sp = frame.sp},
        function);
    return true;
}
