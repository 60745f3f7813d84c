/*
 * RLIMIT_AS and RLIMIT_DATA would count the runtime's memory against the program. So the program's
 * values are kept here, and the kernel's soft limit is higher by what the runtime has mapped.
 */
#ifndef ENGINE_NATIVE_RUNTIME_LIMITS_H
#define ENGINE_NATIVE_RUNTIME_LIMITS_H

#include "engine/native/runtime/thread.h"

/* `carried` is what the program before this one left. */
void limits_start(Settings *settings, const uint64_t *carried);

/* Around any change to the runtime's own mappings. `growth` is in bytes. */
void limits_lift(void);
void limits_lower(int64_t growth);

/* For getrlimit, setrlimit and prlimit64. False if the call is about something else. */
bool limits_serve(Settings *settings, const Syscall *call, long *result);

long limits_serve_mlockall(Syscall *call);

void limits_carry(const Settings *settings, uint64_t *carried);

/* For a program that will run without us: gives the kernel the limits as they are. */
void limits_hand_over(const Settings *settings);

#endif
