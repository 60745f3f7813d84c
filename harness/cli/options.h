/* The command line. Each command lists its own options, and asks for them by key. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "locate/session.h"

#include <argp.h>

enum {
    OPTION_OUTPUT = 'o',
    OPTION_VERBOSE = 'v',
    OPTION_JSON = 256,
    OPTION_PID,
    FIRST_SHARED_OPTION,
    FIRST_OWN_OPTION = 512 /* a command numbers its other options from here */
};

typedef struct {
    SessionOptions session;
    pid_t pid;
    GHashTable *given;    /* by key: a GPtrArray of the values of the command's own options */
    GPtrArray *passed_on; /* options for another program */
    char **operands;      /* files, or a command line */
    int operand_count;
} Options;

typedef enum {
    TAKES_NOTHING,
    TAKES_ONE_FILE,
    TAKES_FILES,
    TAKES_PROGRAM,
    TAKES_FOREIGN_OPTIONS_AND_PROGRAM,
    TAKES_FOREIGN_COMMAND_LINE /* every word is an operand, unless the only one asks for help */
} Operands;

typedef struct {
    const char *name, *summary;
    const char *usage, *help; /* as argp's args_doc and doc */
    const struct argp_option *options;
    const int *repeatable; /* the keys that may have several values, then 0; may be NULL */
    Operands operands;
    bool scans;     /* takes the options that steer a scan */
    bool no_module; /* loads no module and reads no object, so has no options for them */
    /* Returns the exit status, unless it sets the error, which then gives the status. */
    int (*run)(const Options *options, GError **error);
} Command;

/* Exits on a usage error and for --help. argv[0] is the command's name. */
void options_parse(const Command *command, int argc, char **argv, Options *options);
void options_clear(Options *options);

/* For a command that stands in for another program, and was run by that program's name. */
void options_take_words(int argc, char **argv, Options *options);

/* Prints the command's --help, and exits. */
void options_show_help(const Command *command);

/* Every value of one of the command's own options, in order; NULL if it was not given. */
const GPtrArray *options_values(const Options *options, int key);

static inline bool options_flag(const Options *options, int key)
{
    return options_values(options, key) != NULL;
}

/* The last value, or NULL. */
const char *options_text(const Options *options, int key);

/* The value as a whole number, or `fallback`. `name` is for the message, as in "--top". */
bool options_count(const Options *options, int key, const char *name, guint fallback, guint *value,
                   GError **error);

/* The one FILE, or NULL. */
static inline const char *options_file(const Options *options)
{
    return options->operand_count ? options->operands[0] : NULL;
}

#endif
