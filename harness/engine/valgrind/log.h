/* The core's messages, which go to the command rather than to the program's standard error. */
#ifndef ENGINE_VALGRIND_LOG_H
#define ENGINE_VALGRIND_LOG_H

#include "engine/valgrind/core.h"

void log_take_over(void);
bool log_is_taken_over(void);

/* Whether the core's write was to its log, and has been dealt with. */
bool log_take_write(UWord fd, const HChar *text, SizeT size);

/* Passes on a last line that has no newline. */
void log_flush(void);

#endif
