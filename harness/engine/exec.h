/* The command's part in a program's exec. */
#ifndef ENGINE_EXEC_H
#define ENGINE_EXEC_H

#include "engine/run_state.h"

/* For ASK_EXEC and ASK_EXEC_FAILED. */
Extent exec_prepare(Run *run, Task *task, Question *question);
void exec_note_failure(Run *run, Task *task, const Question *question);

/* For ASK_NOT_FOLLOWED, or any other cause. Takes over `cause`. */
void exec_note_not_followed(Process *process, char *cause);

/* After the answer to ASK_EXEC: lets the engine enter the next program, if it has to. */
void exec_enter(Run *run);

#endif
