/* What the command learns of a process by looking at it now and then. It is none of the counts. */
#ifndef ENGINE_ACTIVITY_H
#define ENGINE_ACTIVITY_H

#include "engine/lease.h"

/* Zeroed, it has seen nothing. The times are in microseconds, and of the present part. */
typedef struct {
    gint64 last_look, last_slow_look;
    gint64 elapsed;           /* while it was counted */
    gint64 in_syscalls;       /* all its threads were */
    gint64 in_kernel;         /* by Linux's account, which takes in page faults */
    guint64 kernel_ticks;     /* one more than that account at the last slow look; 0 before it */
    GHashTable *thread_names; /* by number; may be NULL */
} Activity;

void activity_clear(Activity *activity);

/* `pid` is 0 if it is not known. */
void activity_look(Activity *activity, const Lease *lease, pid_t pid, bool is_counting);

/* Linux forgets a thread's name when it ends, so this must come before. */
void activity_note_names(Activity *activity, const Lease *lease, pid_t pid, guint only_tally);

/* NULL if it is not known. */
const char *activity_thread_name(const Activity *activity, unsigned thread);

/* The time that no instruction shows, if that is much of `elapsed`; else 0. */
gint64 activity_time_outside(const Activity *activity);

void activity_begin_part(Activity *activity);

#endif
