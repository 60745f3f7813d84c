#include "cli/commands.h"
#include "locate/scan.h"
#include "object/program.h"
#include "report/disassembly.h"
#include "report/messages.h"
#include "report/scan.h"

#include <unistd.h>

static int run(const Options *options, GError **error)
{
    g_autoptr(Session) session = session_new(&options->session, error);
    g_autoptr(ElfFile) linker = session ? program_open_linker(options_file(options), error) : NULL;
    g_autoptr(Scan) scan = linker ? scan_object(session, linker, error) : NULL;
    if (scan)
        report_scan_messages(scan);
    if (!scan || (!scan->routines->len && !scan_require_found(scan, error)))
        return EXIT_ERROR;
    g_autoptr(GArray) symbols = scan_symbols(scan);
    g_autoptr(GString) text =
        disasm_format(session, linker, scan->routines, symbols, STDOUT_FILENO);
    if (print_result(text, error))
        scan_require_found(scan, error);
    return EXIT_SUCCESS;
}

const Command disasm_command = {
    .name = "disasm",
    .summary = "print the trampolines as annotated assembly",
    .usage = "[FILE]",
    .help = "Print the trampolines of FILE, or of this system's linker, with the chunks, masks and "
            "exits of their patterns.\v"
            "Examples:\n"
            "  rtldsig disasm\n"
            "  rtldsig disasm /usr/powerpc-linux-gnu/lib/ld.so.1",
    .operands = TAKES_ONE_FILE,
    .scans = true,
    .run = run,
};
