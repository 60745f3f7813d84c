/* The Valgrind tool: sets the core up, and hands its events to the other files here. */
#include "engine/probe/code.h"
#include "engine/probe/linker_watch.h"
#include "engine/valgrind/instrument.h"
#include "engine/valgrind/kernel.h"
#include "engine/valgrind/limits.h"
#include "engine/valgrind/mappings.h"
#include "engine/valgrind/signal_mask.h"
#include "engine/valgrind/start.h"
#include "engine/valgrind/threads.h"
#include "engine/valgrind/translation.h"

static void print_usage(void)
{
    VG_(printf)("    see 'rtldsig profile --help'\n");
}

static void before_syscall(ThreadId thread, UInt number, UWord *arguments, UInt count)
{
    threads_note_syscall(thread);
    if (number == __NR_exit)
        threads_note_exit(thread);
    mappings_note_syscall(number, arguments);
    limits_before_syscall(number, arguments);
    signal_mask_before_syscall(thread, number);
    translation_note_syscall(number, arguments);
    kernel_before_syscall(number);
}

static void after_syscall(ThreadId thread, UInt number, UWord *arguments, UInt count, SysRes result)
{
    kernel_after_syscall();
    limits_after_syscall(result);
    threads_note_result(thread, result);
    const uint64_t words[] = {arguments[0], arguments[1], arguments[2], arguments[3], arguments[4]};
    linker_watch_syscall(&running, number, words,
                         sr_isError(result) ? -(int64_t)sr_Err(result) : (int64_t)sr_Res(result));
}

static void start(void)
{
    start_process();
    threads_start(code_start(0, false), instrument_find_site);
}

static void finish(Int status)
{
    kernel_note_end();
}

static void introduce(void)
{
    VG_(details_name)("rtldsig");
    VG_(details_version)(PACKAGE_VERSION);
    VG_(details_description)("a call-graph profiler");
    VG_(details_copyright_author)("Linked with Valgrind's core, and so under the GNU GPL.");
    VG_(details_bug_reports_to)("the developers of rtldsig");
    VG_(details_avg_translation_sizeB)(260);
    VG_(basic_tool_funcs)(start, instrument, finish);
    VG_(needs_command_line_options)(start_take_option, print_usage, print_usage);
    VG_(needs_syscall_wrapper)(before_syscall, after_syscall);
    mappings_track();
    threads_track();
    translation_configure();
}

VG_DETERMINE_INTERFACE_VERSION(introduce)
