/* The objects that a run has opened. Each is read once. */
#ifndef OBJECT_CACHE_H
#define OBJECT_CACHE_H

#include "object/functions.h"

typedef struct ObjectCache ObjectCache;

/* From then on, a mapped file that has been cut short reads as zeros, where it would give SIGBUS.
 */
ObjectCache *object_cache_new(void);
void object_cache_free(ObjectCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObjectCache, object_cache_free)

/*
 * The file that is at `path` now, known by its inode, size and times, so that a rebuilt one is
 * another object. It lasts as long as the cache. A file opened through /proc takes `name` as its
 * path; `name` may be NULL.
 */
ElfFile *object_cache_open(ObjectCache *cache, const char *path, const char *name, GError **error);

void object_cache_forget(ObjectCache *cache, ElfFile *file);

/* Of a file from the cache, and made on first use. For its symbols, see symbols_of. */
const Functions *object_cache_functions(ObjectCache *cache, ElfFile *file);

/*
 * Whether the file has since been written to in place, as cp does. Its bytes, symbols and source
 * lines must then not be read. Deleting it, or renaming another over it, does no harm.
 */
bool object_cache_was_overwritten(const ObjectCache *cache, const ElfFile *file);

#endif
