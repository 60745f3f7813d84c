/*
 * What a run measured of the runtime linker's work, object by object. Every figure is a count of
 * instructions or of events in this profile's part of the run. analysis/startup/ makes sense of
 * them.
 */
#ifndef PROFILE_LOADING_H
#define PROFILE_LOADING_H

#include "object/elf_file.h"

typedef enum {
    LOAD_PROGRAM,
    LOAD_LINKER,
    LOAD_AT_START,
    LOAD_OPENED,    /* dlopen was asked for it */
    LOAD_FOR_OPENED /* it came with the last LOAD_OPENED before it */
} LoadKind;

/* A file holds this struct and the two others of numbers word by word, so only append to them. */
typedef struct {
    uint64_t loads, loading, failed_opens;
    /* How often its relocation was timed apart from others'. The next five are sums over those. */
    uint64_t timings;
    uint64_t relocation, lookups, lookup_cost, ifuncs, ifunc_cost;
    uint64_t constructors; /* without any dlopen that they call */
    uint64_t late_binding; /* the lazy binds through its PLT that lie in no constructor */
    uint64_t own_plt;      /* the binds and PLT stubs by which it called its own functions */
} LoadCosts;

typedef struct {
    const char *path;  /* as its nodes have it; "" for a program that was never reached */
    const char *name;  /* the path by which the linker opened it */
    uint64_t identity; /* from loading_identify */
    uint64_t kind;     /* a LoadKind */
    uint64_t opener;   /* for LOAD_OPENED: the index of the object that called dlopen */
    LoadCosts costs;
} Load;

typedef struct {
    uint64_t searches, found;
    uint64_t failed_opens;
    uint64_t timed_opens, timed_cost; /* the failed opens that followed another at once */
} SearchCosts;

/* One that the linker has searched. Its subdirectories for kinds of processor count with it. */
typedef struct {
    const char *path;
    SearchCosts costs;
} SearchedDirectory;

typedef struct {
    uint64_t setup;        /* until the linker first opens a file */
    uint64_t ordering;     /* at start-up, between the last load and the first relocation */
    uint64_t not_found;    /* searches that found no file */
    uint64_t relocation;   /* of all objects, timed apart or not */
    uint64_t bind_lookups; /* the lookups within lazy binds */
    uint64_t dlopen;       /* after the entry point, with constructors and the binds in those */
} LinkerCosts;

typedef struct {
    GArray *loads;       /* Load: the program, the linker, and then in order. Empty if unknown */
    GArray *directories; /* SearchedDirectory, in order of first use */
    LinkerCosts costs;
} Loading;

Loading loading_new(void);
void loading_clear(Loading *loading);
void loading_forget(Loading *loading);

static inline Load *loading_at(const Loading *loading, guint index)
{
    return &g_array_index(loading->loads, Load, index);
}

/* A number that changes when the file is linked again, and not when it is stripped or copied. */
uint64_t loading_identify(ElfFile *file);

/* Appends the notes that format.h describes. */
void loading_append_notes(GString *out, const Loading *loading);

#endif
