/* The ways to find a routine without a pattern. Each returns an array of Candidate, never empty. */
#ifndef LEARN_SOURCES_H
#define LEARN_SOURCES_H

#include "learn/learner.h"
#include "object/space.h"

/* By symbols if there are any for trampolines, and otherwise by inference. */
GPtrArray *sources_find_in_file(Learner *learner, GError **error);

/* If the range has no size, the unwind record or the flow of the code gives the end. */
GPtrArray *sources_find_at(Learner *learner, Range range, GError **error);

/* By the slots that the linker filled in. The learner's file is the space's linker. */
GPtrArray *sources_find_in_process(Learner *learner, const Space *space, GError **error);

#endif
