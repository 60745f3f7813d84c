/*
 * Brings the runtime into a program that the kernel has just loaded, before its first instruction.
 * So the kernel does all that an exec does, and the program is traced only for that moment.
 */
#ifndef ENGINE_NATIVE_ENTRY_H
#define ENGINE_NATIVE_ENTRY_H

#include "engine/engine.h"

/* As in an Engine. */
bool entry_seize(pid_t thread, GError **error);
bool entry_enter(const Entering *entering, GError **error);

#endif
