/* Several profiles as one, with all their costs, calls and stacks. */
#ifndef ANALYSIS_MERGE_H
#define ANALYSIS_MERGE_H

#include "profile/profile.h"
#include "util/error.h"

typedef struct Merge Merge;

Merge *merge_new(void);
void merge_free(Merge *merge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Merge, merge_free)

/*
 * The profile may be freed afterwards. Unless `program` is NULL, its graph hangs under a function
 * "(PROGRAM)", which "(run)" calls `starts` times: so one more process is one more call.
 */
bool merge_add(Merge *merge, const Profile *profile, const char *path, const char *program,
               guint starts, GError **error);

/* The caller owns the result. It has stacks if all the profiles had. */
Profile *merge_finish(Merge *merge);

#endif
