/* The answers to what a profiled process asks. */
#ifndef ENGINE_QUESTIONS_H
#define ENGINE_QUESTIONS_H

#include "engine/run_state.h"

/* Leaves the answer in the task's header. The process goes on after store_answer. */
void questions_answer(Run *run, Task *task);

#endif
