/* Puts the debug file for a linker where another tool will look for it. */
#ifndef REPORT_TOOL_SETUP_H
#define REPORT_TOOL_SETUP_H

#include "locate/scan.h"

typedef enum {
    TOOL_CALLGRIND,
    TOOL_PERF,
    TOOL_GDB
} Tool;

bool tool_setup_write_file(const Scan *scan, const char *path, GError **error);

/*
 * Writes the file under `directory`, or in the user's cache if that is NULL. Returns the options
 * that make the tool read it, and sets *written to its path.
 */
GPtrArray *tool_setup_install(const Scan *scan, Tool tool, const char *directory, char **written,
                              GError **error);

#endif
