/* One program in one process, as the command knows it, and the profiles that its record gives. */
#ifndef ENGINE_TASK_H
#define ENGINE_TASK_H

#include "engine/assemble.h"

/* What all the tasks of a run share. */
typedef struct {
    Store *store;
    Catalogue *catalogue;
    Detail detail;
} Study;

typedef struct {
    const Study *study;
    ProcessHeader *header;
    pid_t pid;
    int pidfd;     /* -1 if its end cannot be watched for */
    bool is_first; /* the process that the command started */
    bool is_fork;
    unsigned exec_number; /* of programs that the process ran before this one */
    unsigned dumps;
    char *next_program; /* that it last tried to exec */
    bool is_followed;   /* into that */
    char *not_followed; /* why not, if it should have been */
    bool has_stopped;   /* at a limit, and has given its profiles */
    GArray *warnings;   /* Warning */
    Outline outline;
    GPtrArray *given;    /* by tally: the Counts that earlier parts took, or NULL */
    GPtrArray *at_entry; /* Counts, from the entry point until a part has taken them */
    bool has_entered;
} Task;

enum {
    ALL_TALLIES = -1
};

Task *task_new(const Study *study, ProcessHeader *header);
void task_free(Task *task);

void task_note_entry(Task *task);

/*
 * Profiles of all that is new since the last: one, or with separate threads one for each, or just
 * that of `tally`.
 */
GPtrArray *task_take_profiles(Task *task, int tally);

/* Forgets all that is new. */
void task_zero(Task *task, int tally);

/* The name of the function that it was last in, or NULL. */
const char *task_last_function(Task *task);

#endif
