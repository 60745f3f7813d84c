/* A finished profile: a record's counts, added up, with names and source positions. */
#ifndef ENGINE_QEMU_MODEL_H
#define ENGINE_QEMU_MODEL_H

#include "engine/qemu/record.h"

#include "engine/profile.h"

/* Keeps files open for their source positions, from one process to the next. */
typedef struct Sources Sources;
Sources *sources_new(void);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

/* The result must not outlive `sources`. */
Profile *model_new(const Record *record, Sources *sources);

/* The instructions so far, of a record that may still be growing. */
uint64_t model_instructions(const Record *record);

#endif
