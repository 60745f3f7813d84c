/* Valgrind ignores a debug file in silence, so this reads its profile to see what happened. */
#ifndef REPORT_CALLGRIND_CHECK_H
#define REPORT_CALLGRIND_CHECK_H

#include "locate/scan.h"

/* `name_format` is the value of --callgrind-out-file. Says on standard error if something is amiss.
 */
void callgrind_check_profile(const Scan *scan, const char *name_format, pid_t pid, time_t started);

#endif
