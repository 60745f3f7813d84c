/* The files of one run of `profile`: its profiles, its drawing and its page. */
#ifndef CLI_RUN_FILES_H
#define CLI_RUN_FILES_H

#include "engine/run.h"

/* Each name may have %p and the like. */
typedef struct {
    const char *output;
    const char *dot, *html; /* may be NULL */
    bool omits_source;      /* from the page */
    unsigned top;
    bool is_quiet;
} ProfileOutputs;

typedef struct RunFiles RunFiles;

/* Fails for a file that could not be written. They last as long as the process. */
RunFiles *run_files_new(Run *run, const ProfileOutputs *outputs, GError **error);

/* Writes the event's profile, which has been assessed, and returns its path. */
char *run_files_add(RunFiles *files, const Event *event);

/* Writes the drawing and the page, if they have changed. */
void run_files_write_views(RunFiles *files);

/* The paths written since the last call. */
GPtrArray *run_files_take_written(RunFiles *files);

/* Whether one could not be written, which has been said. */
bool run_files_have_lost(const RunFiles *files);

#endif
