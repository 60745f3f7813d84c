/* The module, loaded as any profiler would load it, with one context. */
#ifndef LOCATE_SESSION_H
#define LOCATE_SESSION_H

#include "object/elf_file.h"
#include "util/warning.h"

#include <rtldsig.h>

typedef struct {
    unsigned verbosity;
    const char *plugin_path;  /* NULL: the one that came with the command */
    GPtrArray *pattern_files; /* may be NULL */
    bool no_builtin, no_infer, dump_disasm;
    void (*log)(const char *line); /* gets the module's log; may be NULL */
    /* Called as the session ends; may be NULL. */
    void (*show_counters)(const struct rtldsig_api *api, const struct rtldsig_context *context);
} SessionOptions;

typedef struct {
    SessionOptions options;
    const struct rtldsig_api *api;
    struct rtldsig_context *context;
    char *refusal;       /* the last error that the module logged */
    bool omits_warnings; /* keeps warnings out of the log, for a caller that lists them itself */
} Session;

Session *session_new(const SessionOptions *options, GError **error);

void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* The text of a pattern file, within the module's limit. */
GString *session_read_patterns(const char *path, GError **error);

/* Both return the number of patterns added, or -1. */
int session_add_patterns(Session *session, const char *origin, const GString *text, GError **error);
int session_add_pattern_file(Session *session, const char *path, GError **error);

/* NULL for a machine that the module does not know. */
const char *session_arch(const Session *session, const ElfFile *file);

typedef struct {
    enum rtldsig_interpreter interpreter;
    uint32_t flags;                    /* of enum rtldsig_mapping_flag */
    uint64_t active_resolver;          /* an address that a GOT slot holds, or 0 */
    const struct Inference *inference; /* if set, the event is routines_add, and not mapped */
} MappedEvent;

/* Sends the event for each range of code. Returns the best rtldsig_status, or -1. */
int session_send(Session *session, ElfFile *file, const MappedEvent *event, GError **error);

/* As session_send, with no active resolver and no inference. */
int session_map(Session *session, ElfFile *file, enum rtldsig_interpreter interpreter,
                uint32_t flags, GError **error);

void session_unmap(Session *session, const ElfFile *file);

/* The routines (struct rtldsig_routine) in a mapped file. */
GPtrArray *session_routines(const Session *session, const ElfFile *file);

/*
 * Appends the module's warnings about a mapped file. The module says "unrecognised" of each code
 * segment with no resolver, even if another segment has one. So that warning is kept only if the
 * whole file `is_unrecognised`, and then once.
 */
void session_append_warnings(const Session *session, const ElfFile *file, bool is_unrecognised,
                             GArray *warnings);

#endif
