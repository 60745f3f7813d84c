/* Turns located routines into a pattern file that the module has been seen to match. */
#ifndef LEARN_PATTERN_FILE_H
#define LEARN_PATTERN_FILE_H

#include "learn/learner.h"

/* Describes each routine (Candidate). Fails unless each pattern matches its source exactly once. */
GString *pattern_file_write(Learner *learner, const GPtrArray *routines, GError **error);

#endif
