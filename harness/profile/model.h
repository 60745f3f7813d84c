/* A finished profile: a record's counts, added up, with names and source positions. */
#ifndef PROFILE_MODEL_H
#define PROFILE_MODEL_H

#include "profile/record.h"

#include <glib.h>

typedef struct {
    const char *file; /* NULL if unknown */
    int line;
} Position;

typedef struct Node Node;

/* Instructions that a function ran itself at one position; or, with a callee, its calls from there.
 */
typedef struct {
    Position position;
    const Node *callee;
    uint64_t calls, cost;
} Cost;

struct Node {
    char *name;
    const char *object;
    Position position;
    bool is_trampoline;
    uint64_t self, inclusive, calls;
    GArray *costs; /* Cost, by position */
};

typedef struct {
    pid_t pid;
    uint64_t total;
    GPtrArray *nodes; /* by inclusive cost, largest first */
} Model;

/* Keeps files open for their source positions, from one process to the next. */
typedef struct Sources Sources;
Sources *sources_new(void);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

/* The result must not outlive `sources`. */
Model *model_new(const Record *record, Sources *sources);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* The instructions so far, of a record that may still be growing. */
uint64_t model_instructions(const Record *record);

double model_share(const Model *model, uint64_t cost);

#endif
