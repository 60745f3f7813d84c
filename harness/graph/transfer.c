#include "graph/transfer.h"

void transfer_drop_pending(Tally *tally)
{
    Transfer *pending = &tally->stack.pending;
    if (pending->site)
        tally_edge(tally, token_block(pending->site->token), FUNCTION_STUB)->stub_cost +=
            tally_clock(tally) - pending->since;
    pending->site = NULL;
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

Edge *transfer_jump(Tally *tally, Block *from, Site to)
{
    uint32_t function = to.function->id;
    if (!to.is_entry && function != FUNCTION_STUB && transfer_rejoin(tally, function))
        return NULL;
    return transfer_begin(tally, (Transfer){from, .is_tail = true}, function);
}

bool transfer_leave_trampoline(Tally *tally, const Block *from, uint32_t function)
{
    uint32_t depth = from->is_exit ? tally->newest[from->function->id] : 0;
    if (!depth || !tally->stack.frames[depth - 1].site)
        return false;
    Frame frame = tally->stack.frames[depth - 1];
    tally_pop_to(tally, depth - 1);
    transfer_begin(tally, (Transfer){frame.site, frame.base != depth - 1, .sp = frame.sp},
                   function);
    return true;
}
