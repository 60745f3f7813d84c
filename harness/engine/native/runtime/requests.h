/* The requests of <valgrind/valgrind.h> and <valgrind/callgrind.h>, as amd64 code makes them. */
#ifndef ENGINE_NATIVE_RUNTIME_REQUESTS_H
#define ENGINE_NATIVE_RUNTIME_REQUESTS_H

#include "engine/native/runtime/thread.h"

/* As in Callgrind, `block` is counted once the request has taken effect. It may be NULL. */
void requests_serve_native(Thread *thread, const Block *block);

#endif
