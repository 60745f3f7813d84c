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
    MONITOR_COMMAND = 0x1202,
    MOST_LABEL = 256
};

static RequestOutcome dump(const Tally *tally, const char *cause, const char *label)
{
    char trigger[2 * MOST_LABEL];
    size_t length = copy_text(trigger, sizeof trigger, 0, cause);
    length = copy_text(trigger, sizeof trigger, length, *label ? ": " : "");
    copy_text(trigger, sizeof trigger, length, label);
    channel_ask((Asked){ASK_DUMP, .number = tally->number, .text = trigger});
    return REQUEST_DONE;
}

static RequestOutcome zero(const Tally *tally)
{
    channel_ask((Asked){ASK_ZERO, .number = tally->number});
    return REQUEST_DONE;
}

static const char *skip_spaces(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

/* Steps past the next word if it is `keyword` or, as Valgrind allows, the start of it. */
static bool take_word(const char **text, const char *keyword)
{
    const char *start = skip_spaces(*text), *end = start;
    while (*end && *end == *keyword++)
        end++;
    if (end == start || (*end && skip_spaces(end) == end))
        return false;
    *text = skip_spaces(end);
    return true;
}

static RequestOutcome serve_monitor_command(const Tally *tally, const char *command)
{
    const char *rest = command, *state = channel_process()->is_uninstrumented ? "off" : "on";
    if (take_word(&rest, "dump"))
        return dump(tally, "Monitor Command", rest);
    if (take_word(&rest, "zero"))
        return zero(tally);
    bool is_instrumentation = take_word(&rest, "instrumentation");
    if ((is_instrumentation && !*rest) || (!is_instrumentation && take_word(&rest, "status"))) {
        channel_say(ASK_LOG, "instrumentation: %s", state);
        return REQUEST_DONE;
    }
    if (is_instrumentation && take_word(&rest, "on"))
        return REQUEST_START_INSTRUMENTING;
    if (is_instrumentation && take_word(&rest, "off"))
        return REQUEST_STOP_INSTRUMENTING;
    channel_say(ASK_WARN,
                "the program's monitor command '%s' had no effect; there are dump, zero, status "
                "and instrumentation",
                command);
    return REQUEST_NOT_OURS;
}

RequestOutcome requests_serve(Tally *tally, uint64_t request, uint64_t argument,
                              ReadText *read_text)
{
    char text[MOST_LABEL] = "";
    if (request == MONITOR_COMMAND || request == CALLGRIND_REQUESTS + DUMP_STATS_AT)
        read_text(argument, text, sizeof text);
    if (request == MONITOR_COMMAND)
        return serve_monitor_command(tally, text);
    if ((request & ~UINT64_C(0xffff)) != CALLGRIND_REQUESTS)
        return REQUEST_NOT_OURS;
    switch (request - CALLGRIND_REQUESTS) {
    case START_INSTRUMENTATION:
        return REQUEST_START_INSTRUMENTING;
    case STOP_INSTRUMENTATION:
        return REQUEST_STOP_INSTRUMENTING;
    case DUMP_STATS:
    case DUMP_STATS_AT:
        return dump(tally, "Client Request", text);
    case ZERO_STATS:
        return zero(tally);
    case TOGGLE_COLLECT:
        tally_toggle(tally);
        return REQUEST_DONE;
    default:
        channel_say(ASK_WARN,
                    "the program made Callgrind request %u, which rtldsig does not know; use "
                    "rtldsig callgrind",
                    (unsigned)(request - CALLGRIND_REQUESTS));
        return REQUEST_DONE;
    }
}

RequestOutcome requests_take_order(Tally *tally)
{
    uint32_t *order = &channel_process()->order;
    if (tally_attention(tally)->has_order)
        __atomic_store_n(&tally_attention(tally)->has_order, false, __ATOMIC_SEQ_CST);
    if (USUALLY(!__atomic_load_n(order, __ATOMIC_SEQ_CST)))
        return REQUEST_DONE;
    uint32_t taken = __atomic_exchange_n(order, ORDER_NONE, __ATOMIC_SEQ_CST);
    return taken == ORDER_START_INSTRUMENTING  ? REQUEST_START_INSTRUMENTING
           : taken == ORDER_STOP_INSTRUMENTING ? REQUEST_STOP_INSTRUMENTING
                                               : REQUEST_DONE;
}
