/* Which file a process has mapped, and whether its memory holds that file's bytes. */
#ifndef ENGINE_MAPPED_FILE_H
#define ENGINE_MAPPED_FILE_H

#include "engine/probe/protocol.h"
#include "object/cache.h"

/* Fills in the path and inode of an ASK_OBJECT, which a process with no /proc cannot tell. */
void mapped_file_find_path(pid_t pid, Question *question);

/* The file of an ASK_OBJECT, and never another of that path. `pid` is 0 if it is not known. */
ElfFile *mapped_file_open(ObjectCache *cache, pid_t pid, const Question *question, GError **error);

/*
 * For an ASK_COPY: the file's addresses around `vaddr` at which `mapped` has the file's bytes. It
 * goes by whole pages, and is empty unless the page of `vaddr` is the same.
 */
Extent mapped_file_find_copy(ElfFile *file, pid_t pid, MappedBytes mapped, uint64_t vaddr);

#endif
