#include "graph_noise.h"

#include "graph_memory.h"
#include "graph_player.h"

enum {
    BYTES_PER_EVENT = 3,
    MOST_EVENTS = NOISE_MOST_BYTES / BYTES_PER_EVENT
};

/* There are few places, so that a return or a jump often meets a frame that is open. */
static uint64_t address_from(uint8_t byte)
{
    static const uint8_t functions[] = {STUB,    FUNCTION_ANONYMOUS, MAIN, ALPHA, BETA, TOGGLER,
                                        HANDLER, TRAMPOLINE};
    return AT(functions[byte % 8], byte / 8 % 4);
}

/* Mostly a step of a few words; or else a leap to another stack, or to an end of memory. */
static uint64_t next_sp(uint64_t sp, uint8_t byte)
{
    if (byte < 240)
        return sp + (uint64_t)(byte % 5 - 2) * WORD_SIZE;
    return (uint64_t)(byte % 4) * 0x10000 - (uint64_t)(byte / 4 % 4) * WORD_SIZE;
}

static Event event_from(const uint8_t *bytes, uint64_t sp)
{
    Flow flow = bytes[0] % (FLOW_RETURN + 1);
    bool is_rare = bytes[1] >= 224;
    return (Event){.kind = bytes[0] < 220 ? EVENT_BLOCK : bytes[0] % EVENT_KINDS,
                   .address = address_from(bytes[1]),
                   .sp = next_sp(sp, bytes[2]),
                   .flow = flow,
                   .is_conditional = is_rare && bytes[0] / 8 % 2,
                   .is_exit = is_rare && bytes[0] / 16 % 2};
}

/* All that the short cuts take on trust is that a direct call goes where it says. */
static void aim(Event *event, const Event *next)
{
    if (event->flow == FLOW_CALL &&
        (!next || next->kind != EVENT_BLOCK || next->address == AT(HANDLER, 0)))
        event->flow = FLOW_INDIRECT_CALL;
    else if (next && (event->flow == FLOW_CALL || event->flow == FLOW_JUMP))
        event->target = next->address;
}

void play_noise(const uint8_t *bytes, size_t size)
{
    static Event events[MOST_EVENTS];
    size_t count = 0;
    for (size_t at = 1; at + BYTES_PER_EVENT <= size && count < MOST_EVENTS; count++) {
        events[count] = event_from(bytes + at, count ? events[count - 1].sp : 0x10000);
        at += BYTES_PER_EVENT;
    }
    if (!count)
        return;
    for (size_t i = 0; i < count; i++)
        aim(&events[i], i + 1 < count ? &events[i + 1] : NULL);
    Setup setup = {.by_order = bytes[0] & 1, .has_toggles = bytes[0] & 2};
    Outcome plain = play(events, count, setup);
    /* By order, a handler that was called through a pointer is taken for a signal until it returns,
     * and a function that is open both inside and outside it is timed twice. */
    for (unsigned function = 0; !setup.by_order && function < FUNCTIONS; function++)
        REQUIRE(plain.costs.inclusive[function] <= plain.clock);
    setup.takes_short_cuts = true;
    REQUIRE(play(events, count, setup).digest == plain.digest);
}
