/* The one place where a run's Profile is put together: counts, names, lines and header. */
#ifndef ENGINE_ASSEMBLE_H
#define ENGINE_ASSEMBLE_H

#include "engine/request.h"
#include "engine/task.h"
#include "profile/profile.h"

/* Why a part has ended. */
typedef struct {
    const char *trigger; /* of a dump; NULL for the end of a thread or program */
    const char *partial; /* as in a Profile */
} Occasion;

/* One Profile of the part; or with --separate-threads, one for each of its threads. */
GPtrArray *assemble_profiles(const RunRequest *request, const Task *task, const Part *part,
                             Occasion occasion);

#endif
