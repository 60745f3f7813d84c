/*
 * The processes that callgrind_control can find: this user's, under the stand-in, with the same
 * --vgdb-prefix. Each is the name of an abstract socket, so nothing is left to clean up.
 */
#ifndef CLI_VALGRIND_ROSTER_H
#define CLI_VALGRIND_ROSTER_H

#include <glib.h>

/* The process is listed until the descriptor is closed. `prefix` may be NULL, for the default. */
int roster_join(const char *prefix, pid_t pid);

/* Of pid_t. */
GArray *roster_list(const char *prefix);

#endif
