/* The answers to what a process asks about its code. */
#ifndef ENGINE_CODE_QUESTIONS_H
#define ENGINE_CODE_QUESTIONS_H

#include "engine/run_state.h"

/* For ASK_OBJECT and ASK_LANDING_PAD. */
Extent code_questions_describe_object(Run *run, Task *task, Question *question);
uint64_t code_questions_find_landing_pad(const Run *run, const Question *question);

/* For ASK_COPY and ASK_GENERATED. */
Extent code_questions_find_copy(const Task *task, Question *question);
Extent code_questions_find_generated(const Task *task, Question *question);

#endif
