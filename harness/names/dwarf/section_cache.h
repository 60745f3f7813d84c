/*
 * Keeps the inflated sections of the system's debug files on disk. Those of libc and ld.so are
 * needed for every profile, and inflating them takes longer than a short program's whole run.
 */
#ifndef NAMES_DWARF_SECTION_CACHE_H
#define NAMES_DWARF_SECTION_CACHE_H

#include "object/byte_stream.h"
#include "object/elf_file.h"

/* The file for the section that is compressed as `packed`. NULL if it is not one to keep. */
char *section_cache_path(const ElfFile *elf, ByteStream packed, uint64_t size);

/* NULL unless the file is there, with that size. */
GBytes *section_cache_read(const char *path, uint64_t size);

/* A failure only costs the next profile some time, and is not reported. */
void section_cache_write(const char *path, const void *bytes, uint64_t size);

#endif
