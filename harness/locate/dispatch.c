#include "locate/dispatch.h"

#include "locate/behaviour.h"

enum {
    MAX_RESOLVER_SIZE = 4096
};

static bool starts_resolver(const Code *code, uint64_t vaddr)
{
    Behaviour behaviour = behaviour_of(code, (Range){vaddr, MAX_RESOLVER_SIZE});
    return behaviour.likeness >= BEHAVIOUR_TRAMPOLINE && !behaviour.is_profile;
}

static bool has_only_direct_jumps(const GArray *lines)
{
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        if (line->is_data ||
            (line->instruction.flow != FLOW_NEXT && line->instruction.flow != FLOW_JUMP))
            return false;
    }
    return true;
}

bool dispatch_is_stub(const Code *code, const GArray *lines)
{
    Range range = {listing_at(lines, 0)->address, listing_size(lines)};
    if (!code->architecture->convention || range.size > DISPATCH_MAX_SIZE ||
        !has_only_direct_jumps(lines))
        return false;
    bool branches_out = false, falls_out = true;
    for (guint i = 0; i < lines->len; i++) {
        const Instruction *jump = listing_at(lines, i);
        if (jump->flow != FLOW_JUMP)
            continue;
        falls_out = jump->conditional;
        if (jump->has_target && range_holds(range, jump->target))
            continue;
        /* A jump with no target is left for the static linker to fill in. */
        if (jump->has_target && !starts_resolver(code, jump->target))
            return false;
        branches_out = true;
    }
    return branches_out && (!falls_out || starts_resolver(code, range_end(range)));
}
