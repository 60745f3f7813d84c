/* Valgrind's options. argp refuses what it does not know, so these are dealt with first. */
#ifndef CLI_CALLGRIND_OPTIONS_H
#define CLI_CALLGRIND_OPTIONS_H

#include "util/error.h"

#include <argp.h>

/* Moves the options that `ours` lacks from `argv` to `taken`, and returns the new argc. */
int callgrind_options_take(const struct argp *ours, int argc, char **argv, GPtrArray *taken);

/* Fails for an option of Callgrind that `ours` lacks, and says which command takes it. */
bool callgrind_options_refuse(const struct argp *ours, int argc, char **argv, GError **error);

#endif
