/* Does what `rtldsig control` asks of a run. */
#ifndef ENGINE_CONTROL_H
#define ENGINE_CONTROL_H

#include "engine/run_state.h"

/* Begins to listen for the whole run. Each process gets its own listener from family.c. */
void control_start(Run *run);

/* Takes one request, when `control.poll_fd` is ready. */
void control_serve(Run *run);

/* Sends the replies whose work is done. It needs the run's events to have been taken. */
void control_reply(Run *run);

#endif
