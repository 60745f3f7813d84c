/* The objects that the processes of a run have mapped. The work on each is done once. */
#ifndef ENGINE_CATALOGUE_H
#define ENGINE_CATALOGUE_H

#include "engine/request.h"
#include "engine/store.h"
#include "locate/scan.h"
#include "object/cache.h"

typedef struct {
    uint32_t id; /* from 1 */
    ElfFile *file;
    const char *arch;
    const Functions *functions;
    GArray *ranges;      /* FunctionRange, with the trampolines cut out */
    GArray *trampolines; /* uint64_t: where each starts */
    char **names;        /* by range; each made when first needed */
    GArray *warnings;    /* Warning: of the scan, if it was the first to run */
    uint64_t lazy_slots; /* as in a LoadedObject */
    bool has_interpreter, is_linker, is_unrecognised;
    GBytes *table;   /* an ObjectTable */
    Extent in_store; /* a copy of that, while any program holds the object; size 0 if no room */
    unsigned holders;
} KnownObject;

typedef struct Catalogue Catalogue;

/* `watches` is as from watches_new. */
Catalogue *catalogue_new(Store *store, Session *session, const RunRequest *request,
                         GArray *watches);

/*
 * The object that a process asks about; `pid` is 0 if it is not known. If that took a scan, *scan
 * is set to it, and it lasts until the next call. Its warnings have moved to the object.
 */
KnownObject *catalogue_add(Catalogue *catalogue, pid_t pid, const Question *question,
                           const Scan **scan, GError **error);

/* A program holds each object that it has mapped. One that nobody holds may be forgotten. */
void catalogue_hold(Catalogue *catalogue, KnownObject *object);
void catalogue_let_go(Catalogue *catalogue, KnownObject *object);

/* NULL if there is none of that id. */
KnownObject *catalogue_get(const Catalogue *catalogue, uint64_t id);

const char *known_object_name(KnownObject *object, guint range);

/* False once the file has been written over, so that its bytes are no longer those that ran. */
bool catalogue_can_read(const Catalogue *catalogue, const KnownObject *object);

/* For idle time: opens the line tables of the objects so far, which can take long. */
void catalogue_prepare_lines(Catalogue *catalogue);

/* Whether a function of that name turns collection on or off. */
bool catalogue_toggles(Catalogue *catalogue, const char *name);

/* Those of TRAITS_WATCHED that a function of that name has. */
unsigned catalogue_traits(Catalogue *catalogue, const char *name);

/* The name of an inlined function of any object that matches, or NULL. It is slow. */
const char *catalogue_find_inlined(const Catalogue *catalogue, const char *glob);

#endif
