/* The small separate debug file that gives names to a stripped linker's routines. */
#ifndef OBJECT_DEBUG_FILE_H
#define OBJECT_DEBUG_FILE_H

#include "object/elf_file.h"

/*
 * Holds the linker's headers and notes, its other sections emptied, its exported functions, and
 * `names` (Symbol). Its CRC-32 is the one that the linker's debuglink asks for.
 */
GBytes *debug_file_build(const ElfFile *linker, const GArray *names, GError **error);

/* Whether the file came from debug_file_build. */
bool debug_file_is_ours(const char *path);

/* Writes it, unless that would replace an ELF file that did not come from here. */
bool debug_file_write(const char *path, GBytes *contents, GError **error);

#endif
