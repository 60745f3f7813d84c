/* The functions that options such as --toggle-collect and --dump-after name. */
#ifndef ENGINE_WATCHES_H
#define ENGINE_WATCHES_H

#include "engine/request.h"
#include "graph/record.h"

typedef struct {
    const char *glob;
    Trait trait;
    bool has_matched;
} Watch;

/* Of Watch. The request must outlast it. */
GArray *watches_new(const RunRequest *request);

/* The traits that a function of that name gets. */
unsigned watches_match(GArray *watches, const char *name);

/* Such as "--dump-after". */
const char *watch_option(Trait trait);

#endif
