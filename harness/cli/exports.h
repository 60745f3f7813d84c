/* The files that `report` writes beside what it prints. */
#ifndef CLI_EXPORTS_H
#define CLI_EXPORTS_H

#include "cli/options.h"
#include "profile/profile.h"

typedef enum {
    EXPORT_DOT,
    EXPORT_FOLDED,
    EXPORT_PPROF,
    EXPORT_HTML,
    EXPORT_KINDS
} ExportKind;

typedef struct Exports Exports;

/* The path for `option`'s value `name`. Fails if that file is one of the operands, or a binary. */
char *exports_expand_name(const Options *options, const char *option, const char *name,
                          GError **error);

/* The option for each kind has the key `first_key + kind`. It checks the names, and opens them. */
Exports *exports_open(const Options *options, int first_key, bool with_source, GError **error);

/* Discards the files, unless they were committed. */
void exports_free(Exports *exports);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exports, exports_free)

/* Whether one of the files is "-", so that text must go to standard error. */
bool exports_take_standard_output(const Exports *exports);

/* The profile may be freed afterwards. `path` is for messages. */
bool exports_add(Exports *exports, const Profile *profile, const char *path, GError **error);

/* If `first` is a run's first file, and was the only one named, the page gets the others too. */
bool exports_add_rest_of_run(Exports *exports, const Profile *first, const char *path,
                             const char *event, GError **error);

bool exports_commit(Exports *exports, GError **error);

#endif
