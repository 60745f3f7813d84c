/* One program in one process, which Valgrind calls a client, with its log and its profiles. */
#ifndef CLI_VALGRIND_CLIENT_H
#define CLI_VALGRIND_CLIENT_H

#include "cli/valgrind/log.h"
#include "util/error.h"

typedef struct {
    Log log;
    /* For file names: as they were when the program started, in this process or its parent. */
    char *directory, **environment;
    char *profile_path; /* without the number of a part or a thread; NULL until it is opened */
    GArray *totals;     /* EventTotal, of its profiles so far */
    int roster_fd;      /* -1 if callgrind_control is not to find it */
} Client;

/* `parent` is the client that forked it, or NULL for a program that is starting. */
Client *client_new(const Settings *settings, pid_t pid, const Client *parent);
void client_free(Client *client);

/* A log file is emptied if its name has %p or `is_first`; otherwise other clients share it. */
bool client_open_log(Client *client, bool is_first, GError **error);

/* With `empties`, makes an empty file, as Callgrind does when a program starts. */
bool client_name_profile(Client *client, bool empties, GError **error);

/* Writes the profile, adds to `totals`, and returns Callgrind's name for it, even on failure. */
char *client_save(Client *client, const Profile *profile, bool is_dump, GError **error);

#endif
