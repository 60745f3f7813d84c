/* The command's side of --stable. */
#ifndef ENGINE_NATIVE_STABILITY_H
#define ENGINE_NATIVE_STABILITY_H

#include "engine/task.h"

/* Adds a warning that says what the task has done that can still move its count, if anything. */
void stability_warn(GArray *warnings, const Task *task);

#endif
