/* What the launcher needs of an engine, on the command's side. Each engine's folder defines one. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "object/elf_file.h"

/* A program, after any "#!" line has been followed. */
typedef struct {
    ElfFile *file;
    const char *arch; /* as the module spells it, or NULL */
    GPtrArray *words; /* its arguments, from argv[0] */
} Target;

/* The command line that profiles it. */
typedef struct {
    GPtrArray *argv; /* its first word is the path to run */
    char **environment;
    char *version; /* the engine's */
} Launch;

typedef struct {
    const char *name, *title; /* for --engine, and for messages */
    bool hears_requests;      /* those of <valgrind/callgrind.h> */

    /* Fails, with the reason, if it cannot run the program. */
    bool (*can_run)(const Target *target, GError **error);

    /* Fills in a launch that has only the program's environment. `executable` may be NULL. */
    bool (*prepare)(Launch *launch, const Target *target, const char *executable, int store_fd,
                    GError **error);

    /* What a process that execs the program should run instead. NULL if it cannot be followed. */
    char *(*follow)(const Launch *launch, const Target *target, GError **error);

    /*
     * For a launch that ended before the program started: sets the error to say what to do.
     * `was_loaded` if our part of the engine had been heard from.
     */
    void (*diagnose)(const Launch *launch, bool was_loaded, GError **error);

    /* Follows "ENGINE does not know the instruction ...; " */
    const char *way_round_instruction;
} Engine;

extern const Engine valgrind_engine, qemu_engine;

static inline void launch_add(Launch *launch, const char *word)
{
    g_ptr_array_add(launch->argv, g_strdup(word));
}

#endif
