#include "engine/probe/process.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"
#include "engine/probe/threads.h"

Fork process_before_fork(const Tally *tally)
{
    return (Fork){channel_ask((Asked){.topic = ASK_FORK}), tally->counts[COUNT_POSITION],
                  channel_process()->is_uninstrumented};
}

void process_after_fork(Fork fork, long result)
{
    channel_ask(
        (Asked){ASK_FORKED, result > 0 ? (uint64_t)result : 0, .address = fork.lease.offset});
}

void process_start_child(Fork fork, Tally *tally)
{
    channel_reopen(fork.lease);
    channel_process()->is_uninstrumented = fork.is_uninstrumented;
    graph_restart(tally->graph, &channel_process()->record);
    threads_restart(tally);
    tally->counts[COUNT_POSITION] = fork.position;
}

uint64_t process_before_exec(const Caller *caller, const char *path, int descriptor, char *how)
{
    static const Caller plain;
    caller = caller ? caller : &plain;
    platform_lock();
    Extent lease =
        channel_ask((Asked){ASK_EXEC, (uint64_t)caller->borrower, (uint64_t)caller->thread, path,
                            descriptor, caller->carried});
    copy_text(how, PROTOCOL_TEXT, 0, channel_process()->question.text);
    platform_unlock();
    if (!caller->borrower)
        process_note_ending(ENDING_EXEC, 0);
    return lease.offset;
}

void process_exec_not_followed(int error)
{
    channel_ask((Asked){ASK_NOT_FOLLOWED, .number = (uint64_t)error});
}

void process_exec_failed(int borrower)
{
    if (!borrower && channel_process()->ending != ENDING_EXEC)
        return;
    if (!borrower)
        process_note_ending(ENDING_UNKNOWN, 0);
    channel_ask((Asked){ASK_EXEC_FAILED, .number = (uint64_t)borrower});
}

void process_note_ending(Ending ending, int signal)
{
    channel_process()->signal = (uint32_t)signal;
    channel_process()->ending = ending;
    /* Not before an exec: it may fail, and the command may be waiting for it as a tracer. */
    if (channel_has(SETTING_ASK_AT_END) && ending != ENDING_UNKNOWN && ending != ENDING_EXEC)
        channel_ask((Asked){.topic = ASK_END});
}
