/* A program's exec, which starts the tool again if it is to be followed. */
#ifndef ENGINE_VALGRIND_EXEC_H
#define ENGINE_VALGRIND_EXEC_H

#include "engine/valgrind/core.h"

/* In place of the core's execve, which is past the point of no return. Returns only on failure. */
long exec_program(const HChar *path, HChar **argv, HChar **environment);

#endif
