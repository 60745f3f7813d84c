/* A warning is a value, so that tables, JSON, logs and profiles all show the same one. */
#ifndef UTIL_WARNING_H
#define UTIL_WARNING_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    const char *kind; /* interned; lower case with hyphens, and never changed once released */
    uint64_t vaddr;   /* 0 if it is about no one place */
    char *message;
} Warning;

/* An array of Warning that frees its messages. */
GArray *warnings_new(void);

void warnings_add(GArray *warnings, const char *kind, uint64_t vaddr, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#endif
