#include "engine/valgrind/log.h"

#include "engine/probe/channel.h"

static enum {
    LOG_PASSED,
    LOG_SOUGHT,
    LOG_KEPT
} state;
static UWord log_fd;
static HChar line[PROTOCOL_TEXT];
static SizeT length;

/* The core does not tell its log's descriptor, so we see where a newline goes. */
void log_take_over(void)
{
    state = LOG_SOUGHT;
    VG_(printf)("\n");
    state = LOG_KEPT;
}

bool log_is_taken_over(void)
{
    return state == LOG_KEPT;
}

/* A line starts with "==PID== " or "--PID-- ", or for VALGRIND_PRINTF with "**PID** ". */
void log_flush(void)
{
    static const HChar unhandled[] = "WARNING: unhandled ";
    line[length] = '\0';
    length = 0;
    const HChar *text = line + VG_(strspn)(line, "=-*0123456789");
    text += *text == ' ';
    if (line[0] == '*')
        channel_ask((Asked){ASK_LOG, .text = text});
    else if (VG_STREQN(sizeof unhandled - 1, text, unhandled)) /* the call fails with ENOSYS */
        channel_say(ASK_WARN, "Valgrind refused the program an unknown %s",
                    text + sizeof unhandled - 1);
    else if (*text)
        channel_ask((Asked){ASK_ENGINE_LOG, .text = text + VG_(strspn)(text, " ")});
}

bool log_take_write(UWord fd, const HChar *text, SizeT size)
{
    if (state == LOG_SOUGHT)
        log_fd = fd;
    for (SizeT i = 0; state == LOG_KEPT && fd == log_fd && i < size; i++) {
        if (text[i] != '\n')
            line[length++] = text[i];
        if (text[i] == '\n' || length == sizeof line - 1)
            log_flush();
    }
    return state != LOG_PASSED && fd == log_fd;
}
