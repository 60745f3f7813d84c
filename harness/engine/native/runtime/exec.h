/* A program's exec, which the kernel makes as ever. To follow it, the command traces it. */
#ifndef ENGINE_NATIVE_RUNTIME_EXEC_H
#define ENGINE_NATIVE_RUNTIME_EXEC_H

#include "engine/native/runtime/thread.h"

/* For execve and execveat. */
long exec_serve(Thread *thread, const Syscall *call);

#endif
