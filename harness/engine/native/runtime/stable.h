/*
 * --stable: the program gets the same answers on every machine and in every run, where that can be
 * done without harm. Where it cannot, the process's header says what the program has done.
 */
#ifndef ENGINE_NATIVE_RUNTIME_STABLE_H
#define ENGINE_NATIVE_RUNTIME_STABLE_H

#include "engine/native/runtime/blocks.h"
#include "engine/native/runtime/thread.h"
#include "engine/native/unsteady.h"

/* Harmless without --stable. */
void stable_note(Unsteady deed);
void stable_notice_instructions(const Reading *reading);

/* The next word of the thread's own sequence. Every program starts the same one. */
uint64_t stable_draw(Thread *thread);

/* Makes any call that the runtime has no other reason to serve. */
long stable_serve(Thread *thread, const Syscall *call);

/* Makes a call of mmap. */
long stable_map(const Syscall *call);

#endif
