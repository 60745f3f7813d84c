/* The runtime linker's cost by library, and what would cut it. Costs are in instructions. */
#ifndef ANALYSIS_STARTUP_STARTUP_H
#define ANALYSIS_STARTUP_STARTUP_H

#include "analysis/startup/advice.h"
#include "profile/profile.h"

typedef struct {
    const char *object;
    LoadKind kind;
    GPtrArray *needed_by;  /* the paths of the objects whose DT_NEEDED names it */
    const char *opened_by; /* for LOAD_OPENED */
    uint64_t loads;

    /* These four make up `total`. */
    uint64_t loading, relocation, constructors, binding;
    uint64_t total;

    uint64_t failed_opens;                             /* within `loading` */
    uint64_t lookups, lookup_cost, ifuncs, ifunc_cost; /* within `relocation` */
    /* It was timed together with others: `relocation` and its lookups are an estimated share. */
    bool is_estimate;

    /* From its file, if that is still there. */
    bool has_file;
    uint64_t relative, symbolic; /* relocations applied at load; `relative` takes in RELR's */
    uint64_t packed;             /* those of RELR */
    uint64_t lazy_slots;
    uint64_t relative_cost; /* an estimate, within `relocation` */
    double depth;           /* the mean number of objects that a lookup tried */
} StartupLibrary;

typedef struct {
    bool is_measured; /* else all is empty, and a warning says why */
    /* `whole` is the sum of these three, and also of the next four and the libraries' totals. */
    uint64_t whole;
    uint64_t before_entry, dlopen, binding;
    uint64_t setup, ordering, not_found, other;
    GArray *libraries; /* StartupLibrary, the dearest first */
    GArray *advice;    /* Advice, the greatest saving first */
    GArray *warnings;  /* Warning */
} Startup;

/* It reads the objects' files. The result has texts of the profile's, which must outlive it. */
Startup *startup_analyse(const Profile *profile);
void startup_free(Startup *startup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Startup, startup_free)

#endif
