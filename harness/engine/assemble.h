/* Turns counts into a profile, with names and source positions. */
#ifndef ENGINE_ASSEMBLE_H
#define ENGINE_ASSEMBLE_H

#include "engine/catalogue.h"
#include "engine/counts.h"
#include "profile/profile.h"

typedef enum {
    DETAIL_FUNCTIONS,
    DETAIL_LINES,
    DETAIL_INSTRUCTIONS
} Detail;

/* Adds up `tallies` (Counts). */
Profile *assemble_profile(const Catalogue *catalogue, const Outline *outline,
                          const GPtrArray *tallies, Detail detail);

/* It lasts as long as the catalogue. */
const char *assemble_function_name(const Catalogue *catalogue, const Outline *outline,
                                   uint32_t function);

#endif
