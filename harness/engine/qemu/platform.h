/* The probe's platform inside QEMU, which has a libc. */
#ifndef ENGINE_QEMU_PLATFORM_H
#define ENGINE_QEMU_PLATFORM_H

#include "engine/probe/platform.h"

/* Takes hold of the store and closes `fd`, so that the program can neither see nor take it. */
bool platform_start(int fd);

#endif
