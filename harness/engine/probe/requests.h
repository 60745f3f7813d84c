/* The requests of <valgrind/callgrind.h>, and Callgrind's monitor commands, for the engines that
 * can hear them. */
#ifndef ENGINE_PROBE_REQUESTS_H
#define ENGINE_PROBE_REQUESTS_H

#include "graph/tally.h"

/* What is left for the engine to do. */
typedef enum {
    REQUEST_NOT_OURS,
    REQUEST_DONE,
    REQUEST_START_INSTRUMENTING,
    REQUEST_STOP_INSTRUMENTING
} RequestOutcome;

/* Copies a string of the program's, or as much of it as fits and can be read. */
typedef void ReadText(uint64_t address, char *buffer, size_t size);

/* REQUEST_NOT_OURS for a monitor command comes with a warning. */
RequestOutcome requests_serve(Tally *tally, uint64_t request, uint64_t argument,
                              ReadText *read_text);

/* Takes what `rtldsig control` has asked of the process; REQUEST_DONE if that is nothing. */
RequestOutcome requests_take_order(Tally *tally);

#endif
