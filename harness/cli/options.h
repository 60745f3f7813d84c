/* The options of all commands. Each command lists those that it takes. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "host/session.h"

#include <argp.h>

enum {
    OPTION_OUTPUT = 'o',
    OPTION_VERBOSE = 'v',
    OPTION_AT = 256,
    OPTION_CHECK,
    OPTION_CORE,
    OPTION_DOT,
    OPTION_DUMP_DISASM,
    OPTION_FOR,
    OPTION_JSON,
    OPTION_NO_BUILTIN,
    OPTION_NO_INFER,
    OPTION_NO_RESOLVER,
    OPTION_PATTERNS,
    OPTION_PID,
    OPTION_PLUGIN,
    OPTION_QEMU,
    OPTION_STATS,
    OPTION_SYSROOT,
};

typedef struct {
    SessionOptions session;
    const char *output, *at, *core, *dot, *tool, *qemu, *sysroot;
    pid_t pid;
    bool json, no_resolver;
    GPtrArray *checks;
    GPtrArray *passed_on; /* options for another program */
    char **operands;      /* files, or a command line */
    int operand_count;
} Options;

typedef enum {
    TAKES_NOTHING,
    TAKES_ONE_FILE,
    TAKES_FILES,
    TAKES_PROGRAM,
    TAKES_FOREIGN_OPTIONS_AND_PROGRAM
} Operands;

typedef struct {
    const char *name, *summary;
    const char *usage, *help; /* as argp's args_doc and doc */
    const struct argp_option *options;
    Operands operands;
    bool scans; /* takes the options that steer a scan */
    /* Returns the exit status, unless it sets the error, which then gives the status. */
    int (*run)(const Options *options, GError **error);
} Command;

/* Exits on a usage error and for --help. argv[0] is the command's name. */
void options_parse(const Command *command, int argc, char **argv, Options *options);
void options_clear(Options *options);

/* The one FILE, or NULL. */
static inline const char *options_file(const Options *options)
{
    return options->operand_count ? options->operands[0] : NULL;
}

#endif
