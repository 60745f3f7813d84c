/*
 * Tells a signal to our process group, which the program gets by itself, from one to us alone,
 * which must be passed on. Linux does not say which it was, so an idle process in the group is
 * asked whether it got the signal too.
 */
#ifndef UTIL_WITNESS_H
#define UTIL_WITNESS_H

#include "util/error.h"

/* Signals must be blocked. The text is that of our arguments, which the witness wipes. */
bool witness_start(char *command_line, size_t size, GError **error);
void witness_stop(void);

/* Must be asked of every signal that this process takes. */
bool witness_got_signal(int number);

#endif
