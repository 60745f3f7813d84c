/* Puts the debug file for a linker where another tool will look for it. */
#ifndef HOST_NAMING_H
#define HOST_NAMING_H

#include "host/scan.h"

typedef enum {
    TOOL_CALLGRIND,
    TOOL_PERF,
    TOOL_GDB
} Tool;

bool naming_write_file(const Scan *scan, const char *path, GError **error);

/*
 * Writes the file under `directory`, or in the user's cache if that is NULL. Returns the options
 * that make the tool read it, and sets *written to its path.
 */
GPtrArray *naming_install(const Scan *scan, Tool tool, const char *directory, char **written,
                          GError **error);

#endif
