/*
 * Which object lies at an address of a running process. A bind touches a few objects out of perhaps
 * thousands, so each is looked up when needed, and checked again before each later use.
 */
#ifndef TRACE_LAYOUT_H
#define TRACE_LAYOUT_H

#include "object/cache.h"
#include "object/space.h"

typedef struct {
    ElfFile *file; /* NULL if there is no object */
    bool on_disk;  /* the file is the cache's, and not a copy from memory, which has no symbols */
    uint64_t bias;
    const char *path; /* interned */
} LoadedObject;

typedef struct Layout Layout;

/* `space` and `cache` must outlive it. */
Layout *layout_new(Space *space, ObjectCache *cache);
void layout_free(Layout *layout);

/* Begins the look-ups for a thread that has stopped. Their results last until the next visit. */
void layout_visit(Layout *layout, pid_t thread);

LoadedObject layout_object_at(Layout *layout, uint64_t address);

#endif
