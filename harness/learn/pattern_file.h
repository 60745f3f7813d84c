/* Turns located routines into a pattern file that the module has been seen to match. */
#ifndef LEARN_PATTERN_FILE_H
#define LEARN_PATTERN_FILE_H

#include "learn/learner.h"

/*
 * Returns the file's text, and adds a description of each routine (Candidate) to the learner. Fails
 * unless each pattern matches the learner's file exactly once.
 */
GString *pattern_file_write(Learner *learner, const GPtrArray *routines, GError **error);

#endif
