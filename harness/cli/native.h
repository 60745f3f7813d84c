/* The program of a command that runs it on this machine's own processor. */
#ifndef CLI_NATIVE_H
#define CLI_NATIVE_H

#include "cli/options.h"

typedef struct {
    char *path; /* what to execute: the program or, with a sysroot, the tree's linker */
    char **argv;
    char *program;      /* the ELF file, or a script's interpreter; NULL if it cannot be read */
    char *library_path; /* NULL without a sysroot */
} Native;

/* Fails for a program of another machine, and then names the command that can run it. */
Native *native_find(const Session *session, const Options *options, const char *command,
                    GError **error);
void native_free(Native *native);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Native, native_free)

#endif
