/* From a file that a user names to the object that binds its symbols. */
#ifndef OBJECT_PROGRAM_H
#define OBJECT_PROGRAM_H

#include "object/elf_file.h"

/*
 * Opens an ELF file, or the interpreter of a "#!" script, each found by sysroot_locate. If
 * `command` is not NULL it holds a command line for `path`, which is rewritten as the kernel would.
 */
ElfFile *program_open(const char *path, GPtrArray *command, GError **error);

/*
 * Where the interpreter of a dynamic program is: under `sysroot` if given; else at its own path, or
 * in Debian's cross sysroot. Sets *sysroot_used to the directory, or NULL if it needs none.
 */
char *program_find_interpreter(ElfFile *program, const char *sysroot, char **sysroot_used,
                               GError **error);

/*
 * The interpreter of a program or script, and any other ELF file itself. With no path, that of the
 * chosen sysroot, or else this system's.
 */
ElfFile *program_open_linker(const char *path, GError **error);

#endif
