/*
 * The supervisor, which all engines share. It starts a program under one, answers the questions of
 * its processes, and hands out what happens as events.
 */
#ifndef ENGINE_RUN_H
#define ENGINE_RUN_H

#include "engine/event.h"
#include "engine/request.h"

typedef struct Run Run;

/* Chooses the engine and checks the request. A run lasts as long as the process. */
Run *run_new(const RunRequest *request, GError **error);

bool run_start(Run *run, GError **error);

/* NULL, with the error, if the engine ended before the program started. */
const Event *run_next(Run *run, GError **error);

/* The latest EVENT_PROFILE has been written to `path`, unless there is a `failure`. */
void run_note_file(Run *run, const char *path, const GError *failure);

/* So far, in the processes that are running. */
uint64_t run_instructions(const Run *run);

/* The patterns of --toggle-collect that no function has matched. */
GPtrArray *run_unmatched_toggles(const Run *run);

/* The name of an inlined function that matches, or NULL. */
const char *run_find_inlined(const Run *run, const char *glob);

/* Like fork. From then on only the child may use the run. */
pid_t run_detach(Run *run);

#endif
