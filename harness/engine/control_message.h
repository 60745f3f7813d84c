/*
 * What `rtldsig control` and a run say to each other. A run listens on an abstract Unix socket for
 * its own process id and for that of each of its processes. Both ends check the other's user.
 */
#ifndef ENGINE_CONTROL_MESSAGE_H
#define ENGINE_CONTROL_MESSAGE_H

#include "util/error.h"

#include <stdint.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef enum {
    CONTROL_STATUS,
    CONTROL_DUMP,
    CONTROL_ZERO,
    CONTROL_ON,
    CONTROL_OFF,
    CONTROL_ACTIONS
} ControlAction;

enum {
    CONTROL_MOST_LABEL = 255
};

typedef struct {
    uint32_t action;
    char label[CONTROL_MOST_LABEL + 1];
} ControlRequest;

/* A reply is lines of text, and then one byte. */
typedef enum {
    CONTROL_DONE = 1,
    CONTROL_FAILED
} ControlOutcome;

/* Returns the length of the address. */
socklen_t control_address(pid_t pid, struct sockaddr_un *address);

bool control_peer_is_own_user(int fd);

/* -1, with errno, if no run has a process of that id. */
int control_connect(pid_t pid);

/* Takes over `fd`, and waits until the request is done. Returns the reply's text. */
char *control_ask(int fd, ControlAction action, const char *label, GError **error);

#endif
