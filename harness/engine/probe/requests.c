#include "engine/probe/requests.h"

#include "engine/probe/channel.h"

enum {
    CALLGRIND_REQUESTS = 'C' << 24 | 'T' << 16,
    DUMP_STATS = 0,
    ZERO_STATS,
    TOGGLE_COLLECT,
    DUMP_STATS_AT,
    START_INSTRUMENTATION,
    STOP_INSTRUMENTATION,
    MOST_LABEL = 256
};

RequestOutcome requests_serve(Tally *tally, uint64_t request, uint64_t argument,
                              ReadText *read_text)
{
    unsigned number = request & 0xffff;
    char label[MOST_LABEL] = "";
    if (request - number != CALLGRIND_REQUESTS)
        return REQUEST_NOT_OURS;
    if (number == START_INSTRUMENTATION || number == STOP_INSTRUMENTATION)
        return number == START_INSTRUMENTATION ? REQUEST_START_INSTRUMENTING
                                               : REQUEST_STOP_INSTRUMENTING;
    if (number == DUMP_STATS_AT)
        read_text(argument, label, sizeof label);
    if (number == DUMP_STATS || number == DUMP_STATS_AT)
        channel_ask((Asked){ASK_DUMP, .number = tally->number, .text = label});
    else if (number == ZERO_STATS)
        channel_ask((Asked){ASK_ZERO, .number = tally->number});
    else if (number == TOGGLE_COLLECT)
        tally_collect(tally, !tally->collecting);
    else
        channel_say(ASK_WARN,
                    "the program made Callgrind request %u, which rtldsig does not know; use "
                    "rtldsig callgrind",
                    number);
    return REQUEST_DONE;
}
