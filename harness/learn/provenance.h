/* Where a learnt pattern came from, in words that a pattern file can hold. */
#ifndef LEARN_PROVENANCE_H
#define LEARN_PROVENANCE_H

#include "object/elf_file.h"

/* The glibc release, such as "2.41", or NULL if the file does not say. */
char *provenance_release(ElfFile *file);

/* The file's name and build id. */
char *provenance_source(const ElfFile *file);

#endif
