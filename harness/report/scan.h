/* The result of a scan, for people and for programs. */
#ifndef REPORT_SCAN_H
#define REPORT_SCAN_H

#include "locate/scan.h"

void report_append_table(GString *out, const Scan *scan);
void report_append_json(GString *out, const char *input, const Scan *scan);
void report_append_json_error(GString *out, const char *input, const GError *error);

/* Prints the warnings, any advice, and the listing that --dump-disasm asks for. */
void report_scan_messages(const Scan *scan);

void report_warnings(const GArray *warnings);

#endif
