/* Valgrind takes one --extra-debuginfo-path. Ours shows all that the user's own has. */
#ifndef REPORT_CALLGRIND_SETUP_H
#define REPORT_CALLGRIND_SETUP_H

#include "report/tool_setup.h"

/* Writes `contents` under `root`, adds to `options`, and returns the file that Valgrind will read.
 */
char *callgrind_setup(const Scan *scan, const ToolRequest *request, GBytes *contents,
                      const char *root, GPtrArray *options, GError **error);

#endif
