/* The result of a scan, for people and for programs. */
#ifndef HOST_REPORT_H
#define HOST_REPORT_H

#include "host/scan.h"

/* `active` holds the addresses (uint64_t) in use in a process or core, and is NULL for a file. */
void report_append_table(GString *out, const Scan *scan, const GArray *active);
void report_append_json(GString *out, const char *input, const Scan *scan, const GArray *active);
void report_append_json_error(GString *out, const char *input, const GError *error);

const char *report_kind_name(const struct rtldsig_pattern *pattern);

#endif
