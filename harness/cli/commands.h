/* One file defines each. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

extern const Command scan_command, symbols_command, callgrind_command, profile_command,
    control_command, report_command, diff_command, trace_command, learn_command, disasm_command,
    patterns_command, valgrind_command;

/* It has no help, and runs only through a link of its name. */
extern const Command callgrind_control_shim;

extern const Command *const commands[]; /* in the order of --help, then NULL */

#endif
