/* One file defines each. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

extern const Command scan_command, symbols_command, callgrind_command, profile_command,
    trace_command, learn_command, disasm_command, patterns_command;

#endif
