#include "engine/native/runtime/requests.h"

#include "engine/native/runtime/dispatch.h"
#include "engine/probe/channel.h"
#include "engine/probe/platform.h"
#include "engine/probe/requests.h"

enum {
    RUNNING_ON_VALGRIND = 0x1001,
    MONITOR_COMMAND = 0x1202,
    PRINTF = 0x1403,
    PRINTF_WITH_BACKTRACE = 0x1404
};

static uint64_t print(const char *format, va_list *arguments)
{
    char text[PROTOCOL_TEXT];
    platform_format(text, sizeof text, format, *arguments);
    size_t length = __builtin_strlen(text);
    for (char *line = text, *end; line < text + length; line = end + 1) {
        end = __builtin_memchr(line, '\n', (size_t)(text + length - line));
        *(end = end ? end : text + length) = '\0';
        channel_ask((Asked){ASK_LOG, .text = line});
    }
    return length;
}

/* %rax points at the request and its arguments. %rdx has the answer for when nobody serves it. */
void requests_serve_native(Thread *thread, const Block *block)
{
    uint64_t words[3] = {0}, *answer = &thread->registers.values[RDX];
    read_program(words, thread->registers.values[RAX], sizeof words);
    platform_lock();
    RequestOutcome outcome = requests_serve(&thread->tally, words[0], words[1], read_program_text);
    dispatch_obey(outcome);
    if (words[0] == MONITOR_COMMAND) /* as Valgrind does, though its manual says the reverse */
        *answer = outcome != REQUEST_NOT_OURS;
    else if (outcome != REQUEST_NOT_OURS)
        *answer = 0;
    else if (words[0] == RUNNING_ON_VALGRIND) /* programs ask this before they make requests */
        *answer = 1;
    else if (words[0] == PRINTF || words[0] == PRINTF_WITH_BACKTRACE)
        *answer = print((const char *)words[1], (va_list *)words[2]);
    platform_unlock();
    if (block && thread_is_followed(thread))
        tally_count(&thread->tally, block->token);
}
