/* Static libraries, such as libc.a. */
#ifndef OBJECT_ARCHIVE_H
#define OBJECT_ARCHIVE_H

#include "object/elf_file.h"

bool archive_detect(GBytes *contents);

/* The first member whose name starts with `prefix`, as "PATH(MEMBER)". */
ElfFile *archive_open_member(const char *path, GBytes *contents, const char *prefix,
                             GError **error);

#endif
