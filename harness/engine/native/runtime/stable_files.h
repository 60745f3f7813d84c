/* For --stable: the files of /proc and /sys, of which libc reads two without being asked to. */
#ifndef ENGINE_NATIVE_RUNTIME_STABLE_FILES_H
#define ENGINE_NATIVE_RUNTIME_STABLE_FILES_H

#include "engine/native/unsteady.h"

#include <stdbool.h>
#include <stdint.h>

/* `path` is an address in the program. May put another file in the place of `fd`. */
Unsteady stable_files_opened(uint64_t path, int fd);

bool stable_files_is_in_proc(uint64_t path);

#endif
