/* Finds separate debug files. docs/debug-files.md lists the places. */
#ifndef OBJECT_DEBUG_SEARCH_H
#define OBJECT_DEBUG_SEARCH_H

#include "object/elf_file.h"

/* For the whole command, as --debug-dir does. */
bool debug_search_add_directory(const char *directory, GError **error);

/* Those that were added, and the chosen sysroot's own: paths on this machine. */
GPtrArray *debug_search_chosen_directories(void);

/* The debug file that belongs to `file`, by build id or by debuglink; or NULL. */
ElfFile *debug_search_open(const ElfFile *file);

/* Also sets *refused to the first path that held another build's file, or a damaged one. */
ElfFile *debug_search_open_telling(const ElfFile *file, char **refused);

/* The file that .gnu_debugaltlink names, where dwz put what `debug` shares; or NULL. */
ElfFile *debug_search_open_shared(const ElfFile *debug, const char *link, const void *id,
                                  size_t id_size);

/* Where the object's .dwp file may be, and where a .dwo file that was written in `directory`. */
GPtrArray *debug_search_package_paths(const ElfFile *object);
GPtrArray *debug_search_split_paths(const ElfFile *object, const char *directory, const char *name);

#endif
