/* What the readers of one object's debug information have found: text, and what went wrong. */
#ifndef NAMES_FINDINGS_H
#define NAMES_FINDINGS_H

#include "util/warning.h"

typedef struct {
    GStringChunk *text;
    GArray *warnings; /* Warning */
    GHashTable *formats_used;
} Findings;

Findings findings_new(void);
void findings_clear(Findings *findings);

/* Frees `text`, and returns a lasting copy. Equal texts give one pointer. */
const char *findings_keep(Findings *findings, char *text);

/*
 * Adds the warning "PATH: ...", unless `format` has been used before: a build that has lost its
 * thousand .dwo files gets one line.
 */
void findings_warn(Findings *findings, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
