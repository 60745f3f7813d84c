/* The events of a profile by number, from 0 for the leading one. */
#ifndef PROFILE_EVENTS_H
#define PROFILE_EVENTS_H

#include "profile/profile.h"

#define EVENT_INSTRUCTIONS "Ir"
#define EVENT_SYSCALLS "sysCount"
#define EVENT_SYSCALL_TIME "sysTime"

enum {
    MOST_EVENTS = 256
};

static inline guint events_count(const Profile *profile)
{
    return 1 + profile->other_events->len;
}

const char *events_name(const Profile *profile, guint event);

/* The event's number, or -1. Letter case counts only between names that differ in nothing else. */
int events_find(const Profile *profile, const char *name);

/* Adds an event, whose costs so far are 0, and returns its number; -1 past MOST_EVENTS. */
int events_add(Profile *profile, const char *name);

/* Renames the leading event. */
void events_name_leading(Profile *profile, const char *name);

/*
 * Makes an event the leading one, and sorts the nodes by it. `linking`, `before_entry` and the
 * stacks were measured in the old one, so they become unknown.
 */
void events_select(Profile *profile, guint event);

/* Where one event's number is kept. As with strchr, the result is writable if the argument was. */

static inline uint64_t *events_cost(const Cost *cost, guint event)
{
    return (uint64_t *)(event ? &cost->other_costs[event - 1] : &cost->cost);
}

static inline uint64_t *events_self(const Node *node, guint event)
{
    return (uint64_t *)(event ? &node->other_totals[event - 1].self : &node->self);
}

static inline uint64_t *events_inclusive(const Node *node, guint event)
{
    return (uint64_t *)(event ? &node->other_totals[event - 1].inclusive : &node->inclusive);
}

static inline uint64_t *events_total(const Profile *profile, guint event)
{
    return (uint64_t *)(event ? &g_array_index(profile->other_events, EventTotal, event - 1).total
                              : &profile->total);
}

#endif
