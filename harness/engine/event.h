/* What a run tells its caller. */
#ifndef ENGINE_EVENT_H
#define ENGINE_EVENT_H

#include "locate/scan.h"
#include "profile/profile.h"

typedef enum {
    EVENT_STARTED, /* a program, or the child of a fork; text: its command */
    EVENT_PROFILE,
    EVENT_FINISHED,     /* what was started has given its last profile */
    EVENT_SCAN,         /* of a linker that the run has not met before */
    EVENT_LOG,          /* text */
    EVENT_LOST,         /* text: something that should have been counted was not */
    EVENT_NOT_FOLLOWED, /* text: a program, which only the lack of --trace-children left out */
    EVENT_COUNTERS,     /* the module's, in the first program */
    EVENT_TICK,         /* ten times a second */
    EVENT_ENDED,        /* the first process has; others may still run */
    EVENT_INTERRUPTED,  /* after that, a signal has told the command to end */
    EVENT_IDLE          /* all processes have ended, and this is the last event */
} EventKind;

/* It lasts until the next. A process that caused one waits for that long. */
typedef struct {
    EventKind kind;
    char *text;
    const Scan *scan;
    GArray *counters; /* struct rtldsig_counter */
    pid_t pid;        /* for EVENT_STARTED and EVENT_FINISHED, and an EVENT_LOG of a process's */
    pid_t parent;     /* for EVENT_STARTED */
    int status;       /* a wait status, for EVENT_ENDED and EVENT_INTERRUPTED */

    Profile *profile;
    bool is_first;        /* of the first process */
    unsigned exec_number; /* of programs that its process ran before */
    bool is_dump;         /* the program asked for it, and goes on */
    bool is_fork;         /* for EVENT_STARTED */
    bool ends_in_exec;    /* for EVENT_PROFILE and EVENT_FINISHED */
} Event;

/* Takes over `text`, which may be NULL. */
Event *event_add(GQueue *events, EventKind kind, char *text);
void event_free(Event *event);

#endif
