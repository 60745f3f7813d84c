/* A finished profile: counts added up, with names and source positions. It owns all its text. */
#ifndef ENGINE_PROFILE_H
#define ENGINE_PROFILE_H

#include "util/warning.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    const char *file; /* NULL if unknown */
    int line;
    uint64_t vaddr; /* a cost's is 0 unless the profile `has_addresses` */
} Position;

typedef struct Node Node;

/* What a function ran itself at one position; or, with a callee, its calls from there. */
typedef struct {
    Position position;
    const Node *callee;
    uint64_t calls, cost;
} Cost;

/* One function. Two that share a name are two nodes. */
struct Node {
    const char *name, *object;
    Position position;
    bool is_trampoline; /* a resolver or a profile routine: each call is one bind */
    uint64_t self, inclusive, calls;
    GArray *costs; /* Cost, by position */
};

typedef struct Profile Profile;
struct Profile {
    pid_t pid;
    unsigned part;       /* from 1; a program can ask for dumps */
    unsigned thread;     /* from 1, or 0 for all threads together */
    const char *command; /* as one line */
    const char *trigger; /* what ended this part, or NULL */
    const char *engine, *engine_version, *cpu;
    const char *partial; /* NULL, or why the counts stop short, to follow "partial: " */
    const char *linker;  /* the `object` of the runtime linker; NULL in a static program */
    bool has_addresses;
    bool ignores_exits; /* --no-resolver */
    bool binds_unknown; /* the linker's resolver was not recognised */
    GArray *warnings;   /* Warning */
    uint64_t total;
    GPtrArray *nodes; /* by inclusive cost, largest first */
    /* The share of these counts that came before the program's entry point, or NULL. Owned. */
    Profile *before_entry;
    GStringChunk *text;
};

Profile *profile_new(void);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* A copy that lasts as long as the profile. Equal texts give the same pointer; NULL gives NULL. */
const char *profile_text(Profile *profile, const char *text);

Node *profile_add_node(Profile *profile, const char *name, const char *object, Position position);

/* Also adds to the totals of the profile and of both nodes. `callee` is NULL for a self cost. */
void profile_add_cost(Profile *profile, Node *node, Node *callee, Position position, uint64_t calls,
                      uint64_t cost);

/* Sorts the nodes, and sorts and merges the costs of each. */
void profile_finish(Profile *profile);

double profile_share(const Profile *profile, uint64_t cost);

#endif
