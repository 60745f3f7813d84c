/* Finds an object's trampolines: by the module's patterns and, beside them, by inference. */
#ifndef LOCATE_SCAN_H
#define LOCATE_SCAN_H

#include "locate/session.h"
#include "object/space.h"

typedef struct {
    Session *session;
    ElfFile *file;
    const char *arch; /* NULL if unknown */
    enum rtldsig_status status;
    GPtrArray *routines; /* struct rtldsig_routine, valid until the file is unmapped */
    GArray *warnings;    /* Warning */
    GArray *active; /* in a process or core, the addresses (uint64_t) that slots hold; or NULL */
} Scan;

/* Scans the file whatever it is called, and leaves it mapped. */
Scan *scan_object(Session *session, ElfFile *file, GError **error);

/* Scans the space's linker, after sending the module its other objects, as a profiler would. */
Scan *scan_space(Session *session, const Space *space, GError **error);

void scan_free(Scan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, scan_free)

/* Fails, with the status as the reason, unless there is a resolver. */
bool scan_require_found(const Scan *scan, GError **error);

bool routine_is_inferred(const struct rtldsig_routine *routine);

/* The routines and the lookup functions that they call, as an array of Symbol. */
GArray *scan_symbols(const Scan *scan);

#endif
