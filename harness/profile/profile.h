/*
 * A finished profile: counts added up, with names and source positions. It owns all its text.
 *
 * Every cost is a vector, with one number for each event. Event 0 is the leading event, which the
 * views show. Its numbers are the plain fields `cost`, `self`, `inclusive` and `total`, so code
 * that shows one event needs to know of no other. events.h reaches the rest.
 */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "profile/loading.h"
#include "util/warning.h"

#include <stdbool.h>
#include <sys/types.h>
#include <time.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* One link in a chain of inlined functions. inlined.h makes them. */
typedef struct Inlined Inlined;
struct Inlined {
    const char *name;     /* of the inlined function */
    const Inlined *outer; /* NULL if the real function made the call */
    const char *file;     /* of the call; NULL if unknown */
    int line;
    guint number; /* from 1, in the order of the profile's `links` */
    guint depth;  /* the length of the chain that ends here */
};

typedef struct {
    const char *file; /* from profile_text, so pointers can be compared; NULL if unknown */
    int line;
    uint64_t vaddr;         /* a cost's is 0 unless the profile `has_addresses` */
    const Inlined *inlined; /* the innermost inlined call, whose function has `line`; or NULL */
} Position;

typedef struct Node Node;

/* What a function ran itself at one position; or, with a callee, its calls from there. */
typedef struct {
    Position position;
    const Node *callee;
    uint64_t calls, cost;
    uint64_t other_costs[]; /* of events 1 and up */
} Cost;

typedef struct {
    uint64_t self, inclusive;
} NodeTotal;

/* One function. Two that share a name are two nodes. */
struct Node {
    const char *name, *object;
    Position position;
    uint64_t self, inclusive, calls;
    NodeTotal *other_totals; /* of events 1 and up */
    GArray *costs;           /* Cost, by position; use node_cost, since their size varies */
    guint index;             /* in the profile's `nodes` */
    guint16 cost_size;
    bool is_trampoline; /* a resolver or a profile routine: each call is one bind */
};

/* What one object adds to the cost of linking. */
typedef struct {
    const char *object;
    uint64_t constructors;     /* the linker's calls into it before the entry point, inclusive */
    uint64_t binds, bind_cost; /* through its PLT, in the whole run */
    uint64_t slots; /* those of its PLT that are bound lazily; known with `has_bind_now` */
} Library;

/* Where the cost of dynamic linking goes. Each group counts only if its flag is set. */
typedef struct {
    bool has_startup;
    bool is_estimate;      /* the entry point's place in the run was worked out from the graph */
    uint64_t startup;      /* the linker's own instructions before the entry point */
    uint64_t constructors; /* all others before it */

    bool has_binds;
    uint64_t binds, bind_cost;
    uint64_t early_binds, early_bind_cost; /* the share of those before the entry point */

    bool has_bind_now;
    uint64_t slots;         /* functions that the linker left to be bound lazily */
    uint64_t bind_now_cost; /* an estimate of binding all of them at once, in place of bind_cost */

    GArray *libraries; /* Library, the dearest first */
} Linking;

/* An ELF file that the process had loaded. */
typedef struct {
    const char *path;    /* as its nodes have it */
    uint64_t lazy_slots; /* the PLT slots that have a symbol; 0 if it is linked with -z now */
    bool is_program;
} LoadedObject;

typedef struct {
    const char *name;
    uint64_t total;
} EventTotal;

/* Where a profile came from, which decides how much is left to work out about it. */
typedef enum {
    ORIGIN_RUN,
    ORIGIN_ASSESSED_FILE, /* ours, with the findings of assess_profile in it */
    ORIGIN_PLAIN_FILE,    /* ours, from the first release, which wrote only the graph */
    ORIGIN_FOREIGN_FILE
} Origin;

/* Where a profile stands among the files of one `profile` command. All zeros if it is unknown. */
typedef struct {
    uint64_t run;             /* random, and the same in all of them */
    uint64_t process;         /* from 1, in the order of their making */
    uint64_t parent;          /* the number of the process that made this one, or 0 */
    uint64_t exec_number;     /* of programs that the process ran before this one */
    uint64_t children;        /* the processes that this program has made so far */
    uint64_t went_on_to_exec; /* 1 if this is the last part of a program that ended so */
    uint64_t files;           /* those of the whole run, if this may be its last; else 0 */
} Lineage;

typedef struct Profile Profile;
struct Profile {
    Origin origin;
    pid_t pid;
    Lineage lineage;
    unsigned part;           /* from 1; a program can ask for dumps */
    unsigned thread;         /* from 1, or 0 for all threads together */
    const char *thread_name; /* or NULL */
    const char *command;     /* as one line */
    const char *trigger;     /* what ended this part, or NULL */
    const char *engine, *engine_version, *cpu;
    const char *partial; /* NULL, or why the counts stop short, to follow "partial: " */
    const char *linker;  /* the `object` of the runtime linker; NULL in a static program */
    int64_t written;     /* when its file was, in microseconds since 1970; or 0 */
    /* The wall time of the part, and its share in system calls or the kernel if that is much. */
    uint64_t elapsed_ms, outside_ms;
    bool has_addresses;
    bool ignores_exits;      /* --no-resolver */
    bool binds_unknown;      /* the linker's resolver was not recognised */
    bool counts_inner_calls; /* the file gave a cost for every round of a cycle; never ours */
    GArray *warnings;        /* Warning */
    uint64_t total;
    GPtrArray *nodes; /* by inclusive cost, largest first */
    GPtrArray *links; /* Inlined, each after its `outer` */
    GHashTable *link_set;
    GArray *contexts, *context_costs; /* see stacks.h; empty unless stacks were recorded */
    GArray *objects;                  /* LoadedObject; a run has them, and a file does not */
    /* The share of these counts that came before the program's entry point, or NULL. Owned. */
    Profile *before_entry;
    Linking linking;       /* from assess_profile */
    Loading loading;       /* only a run of ours measures it */
    const char *event;     /* the leading event's name; NULL for instructions */
    GArray *other_events;  /* EventTotal, of events 1 and up */
    const char *time_unit; /* of sysTime and sysCpuTime: "ms", "us" or "ns"; NULL if unknown */
    GStringChunk *text;
};

/* It has one event, instructions. */
Profile *profile_new(void);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* A copy that lasts as long as the profile. Equal texts give the same pointer; NULL gives NULL. */
const char *profile_text(Profile *profile, const char *text);

void profile_add_object(Profile *profile, const char *path, uint64_t lazy_slots, bool is_program);

Node *profile_add_node(Profile *profile, const char *name, const char *object, Position position);

/*
 * Adds a self cost, or calls if there is a `callee`. `costs` has a number for each event. The
 * totals of the profile and of both nodes grow to match.
 */
void profile_add_costs(Profile *profile, Node *node, Node *callee, Position position,
                       uint64_t calls, const uint64_t *costs);

/* The same, for a profile that has only one event. */
void profile_add_cost(Profile *profile, Node *node, Node *callee, Position position, uint64_t calls,
                      uint64_t cost);

/* The two halves of profile_add_costs, for a file whose calls do not add up to inclusive costs. */
void profile_add_entry(Profile *profile, Node *node, Node *callee, Position position,
                       uint64_t calls, const uint64_t *costs);
void profile_add_inclusive(const Profile *profile, Node *node, const uint64_t *costs);

/*
 * Merges each node that has an entry in `targets`, which is by node's index, into that entry. The
 * target takes over its costs, its totals and the calls to it. No target may itself be merged.
 * The profile must have no stacks.
 */
void profile_merge_nodes(Profile *profile, Node *const *targets);

/* Sorts the nodes, and sorts and merges the costs of each, and those of the stacks. */
void profile_finish(Profile *profile);

static inline const Cost *node_cost(const Node *node, guint index)
{
    return (const Cost *)(node->costs->data + (size_t)index * node->cost_size);
}

/* The hexadecimal digits in "0xADDRESS" or "OBJECT+0xADDRESS"; NULL if the function has a name. */
const char *node_nameless_address(const Node *node);

/* In the C library, or in one of the two that glibc 2.34 merged into it. */
bool node_in_libc(const Node *node);

/* The first object that has a runtime linker's file name, or NULL. */
const char *profile_find_linker(const Profile *profile);

static inline bool profile_in_linker(const Profile *profile, const Node *node)
{
    return profile->linker && g_str_equal(node->object, profile->linker);
}

/* The sum, or the largest number if it does not fit: a file can hold any costs. */
static inline uint64_t cost_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* The nearest cost that fits. */
static inline uint64_t cost_rounded(double cost)
{
    return cost >= 0x1p64 ? UINT64_MAX : cost > 0 ? (uint64_t)(cost + 0.5) : 0;
}

/* A file's time, as in `written`. */
static inline int64_t profile_time(struct timespec time)
{
    return (int64_t)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

double profile_share(const Profile *profile, uint64_t cost);

#endif
