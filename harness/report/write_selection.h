/* The answers to `report --function` and `--annotate`. */
#ifndef REPORT_WRITE_SELECTION_H
#define REPORT_WRITE_SELECTION_H

#include "report/summary_parts.h"

/* Both show the first `rows.top` functions that match `glob`, and return false if none does. */
bool write_selected_functions(GString *out, const Profile *profile, const char *glob, Rows rows);
/* If no function matches, this tries the source files. */
bool write_selected_source(GString *out, const Profile *profile, const char *glob, Rows rows);

#endif
