/* The result of a scan, for people and for programs. */
#ifndef REPORT_SCAN_H
#define REPORT_SCAN_H

#include "locate/scan.h"

/* `active` holds the addresses (uint64_t) in use in a process or core, and is NULL for a file. */
void report_append_table(GString *out, const Scan *scan, const GArray *active);
void report_append_json(GString *out, const char *input, const Scan *scan, const GArray *active);
void report_append_json_error(GString *out, const char *input, const GError *error);

/* Prints the warnings, any advice, and the listing that --dump-disasm asks for. */
void report_scan_messages(const Scan *scan);

const char *report_kind_name(const struct rtldsig_pattern *pattern);

#endif
