/* Runs a program as if it had been run directly: same input, environment, signals and status. */
#ifndef UTIL_CHILD_H
#define UTIL_CHILD_H

#include "util/error.h"

#include <signal.h>

/*
 * Keeps the environment and signal state that children will get, then sets up our own. Call it
 * first thing.
 */
void child_init(int argc, char **argv);

/* The environment that this process was started with. */
char **child_environment(void);

/* Finds an executable as a shell would. A name with a slash stays as it is. */
char *child_find_program(const char *name, GError **error);

/*
 * Once the child has started, this process closes the descriptors that it inherited, but for
 * standard error. Otherwise the reader of a pipe would not see the child close it. These two
 * exempt one descriptor, and those of a stream that an output file's name stands for.
 */
void child_keep_descriptor(int fd);
void child_keep_output(const char *path);

/*
 * Starts `path`, with the child's own environment if `environment` is NULL. If there is a
 * `before_exec`, the child waits until that has returned, and is ended if it fails. From here on,
 * signals wait for child_next_signal. The child inherits each descriptor that lacks FD_CLOEXEC.
 */
pid_t child_start(const char *path, char *const *argv, char *const *environment,
                  bool (*before_exec)(pid_t child, GError **error), GError **error);

/*
 * As child_start, but the program takes this process's place, and so has its id, its parent and its
 * signals. The call returns in a new process of a new session, with all signals blocked.
 */
pid_t child_start_in_place(const char *path, char *const *argv, char *const *environment,
                           bool (*before_exec)(pid_t child, GError **error), GError **error);

/* False if orphans come to this process, so that the program would have the new one as a child. */
bool child_can_start_in_place(void);

/* Becomes `path`, with the environment and signal state of our own start. Returns if that fails. */
void child_exec(const char *path, char *const *argv, char *const *environment);

/* Waits for the exec, and fails if that did. child_start does this, unless given `before_exec`. */
bool child_check_exec(const char *path, GError **error);

/* A descriptor that is readable when child_next_signal would not block. */
int child_signal_fd(void);

typedef struct {
    int number;       /* 0 if there is nothing to pass on */
    bool to_group;    /* it was sent to our whole process group, as the terminal's are */
    siginfo_t queued; /* if it came from sigqueue; else its si_code is 0 */
} ChildSignal;

/* Waits for a signal. */
ChildSignal child_next_signal(void);

/* Sends it to the process, unless that has had it as a member of our group. */
void child_pass_on(pid_t process, ChildSignal received);

/* Stops this process along with a child that was stopped, so that the shell sees the job stop. */
void child_mirror_stop(int number);

/* Handles one signal. True once the child has ended, with its wait status. */
bool child_step(pid_t child, int *status);

/* Ends this process as the child ended, unless that was a success and `own_status` is not. */
G_NORETURN void child_exit_like(int status, int own_status);

#endif
