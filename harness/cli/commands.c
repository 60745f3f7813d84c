#include "cli/commands.h"

const Command *const commands[] = {&scan_command,
                                   &symbols_command,
                                   &callgrind_command,
                                   &valgrind_command,
                                   &profile_command,
                                   &control_command,
                                   &report_command,
                                   &diff_command,
                                   &trace_command,
                                   &learn_command,
                                   &disasm_command,
                                   &patterns_command,
                                   NULL};
