/* The objects of a run, opened again: which needs which, and in what order each searches them. */
#ifndef ANALYSIS_STARTUP_MEMBERS_H
#define ANALYSIS_STARTUP_MEMBERS_H

#include "analysis/startup/symbol_table.h"
#include "profile/profile.h"

/* What one object's relocations take, each time that it is loaded. replay.h fills it in. */
typedef struct {
    Effort at_load; /* with its PLT slots, if those were bound then */
    Effort slots;   /* that binding its lazy slots would take */
    /* The share of `at_load` that is for functions of its own, and of that how many are slots. */
    Effort own;
    uint64_t own_slots, own_functions;
    uint64_t interposed; /* functions of its own for which it is given another object's */
    const char *first_interposed;
    double passing; /* what the lookups of all objects spend on not finding their symbol in it */
} Replay;

typedef struct {
    const Load *load;
    guint index;
    uint64_t times; /* that it was relocated in this profile */
    uint64_t binds;
    ElfFile *file; /* NULL if it has gone or changed, and then its tables are empty */
    unsigned machine;
    SymbolTable table;
    const char *soname;
    GPtrArray *needs, *needed_by; /* Member, by DT_NEEDED */
    GHashTable *uses;             /* the set of Member whose symbols it refers to, or calls */
    Replay replay;
    /* The run's instructions for each that effort.h gives, in lookups and around them. */
    double lookup_scale, other_scale;
} Member;

typedef struct {
    const Profile *profile;
    Member *all; /* in the order of the profile's loads */
    guint count;
    GPtrArray *global;   /* Member: the scope of those that are loaded at start-up */
    GHashTable *by_path; /* the last Member of each */
    bool is_whole;       /* every file is there as it was, and all that they need is among them */
} Members;

/* The profile must have its program and linker. Warns of each file that has gone or changed. */
Members members_open(const Profile *profile, GArray *warnings);
void members_clear(Members *members);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Members, members_clear)

/* Member: those that a lookup for `member` tries, in order. */
GPtrArray *members_scope(const Members *members, const Member *member);

/* Adds to a list of Member all that they need, breadth first, but for `skipped`, which may be NULL.
 */
void members_add_needs(const Members *members, GPtrArray *list, const Member *skipped);

/* The string of a tag of its dynamic section, or NULL. */
const char *member_string(const Member *member, uint64_t tag);

static inline bool member_is_libc(const Member *member)
{
    return member->soname && g_str_has_prefix(member->soname, "libc.so");
}

#endif
