/*
 * Shows a long run's progress in the terminal's title. The screen belongs to the program, which
 * may be halfway through a line at any moment.
 */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    gint64 started, next_second;
    bool has_title;
} Progress;

Progress progress_start(void);

/* Whether it is time for progress_show, and the terminal can take it. */
bool progress_is_due(Progress *progress);
void progress_show(Progress *progress, uint64_t instructions);

/* Puts the terminal's own title back. */
void progress_end(Progress *progress);

#endif
