/* The sockets on which a run waits for `rtldsig control`. */
#ifndef ENGINE_LISTENER_H
#define ENGINE_LISTENER_H

#include <sys/types.h>

/* Adds one for that process id to a poll set. Returns it, or -1 with errno. */
int listener_open(int poll_fd, pid_t pid, void *owner);
void listener_close(int poll_fd, int listener);

/* A connection of this user's, on which no call blocks for long; or -1. */
int listener_accept(int listener);

#endif
