/* Chains of inlined functions. Each link is kept once, so pointers can be compared. */
#ifndef PROFILE_INLINED_H
#define PROFILE_INLINED_H

#include "profile/profile.h"

enum {
    MOST_INLINED_DEPTH = 1000
};

/*
 * The link for a call of `name` that was inlined at `file` and `line` of `outer`'s function, or of
 * the real function if `outer` is NULL. The texts are copied, and `file` may be NULL.
 * A link past MOST_INLINED_DEPTH is not made: the result is then `outer`.
 */
const Inlined *inlined_intern(Profile *profile, const Inlined *outer, const char *name,
                              const char *file, int line);

/* The same, and quicker, for texts that come from profile_text. */
const Inlined *inlined_intern_kept(Profile *profile, const Inlined *outer, const char *name,
                                   const char *file, int line);

/* The link's `number`, or 0 for NULL. */
static inline guint inlined_number(const Inlined *link)
{
    return link ? link->number : 0;
}

static inline guint inlined_depth(const Inlined *link)
{
    return link ? link->depth : 0;
}

/* Where the link's function was called. */
static inline Position inlined_call(const Inlined *link)
{
    return (Position){.file = link->file, .line = link->line, .inlined = link->outer};
}

#endif
