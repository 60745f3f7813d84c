/* The program that a command line runs. */
#ifndef ENGINE_TARGET_H
#define ENGINE_TARGET_H

#include "locate/session.h"

/* A program, after any "#!" line has been followed. */
typedef struct {
    ElfFile *file;
    const char *arch; /* as the module spells it, or NULL */
    GPtrArray *words; /* its arguments, from argv[0] */
    char *path;       /* what was asked for, which may be a script */
    char *const *given_words;
} Target;

/* `words` is the command line for `path`, and must outlive the target. */
bool target_open(Target *target, const Session *session, const char *path, char *const *words,
                 GError **error);
void target_clear(Target *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

/* Whether it is set-user-id or set-group-id, or has capabilities. */
bool target_gains_rights(const Target *target);

/* Fails unless its linker, if it has one, is where it says and needs no sysroot. */
bool target_check_own_linker(const Target *target, GError **error);

#endif
