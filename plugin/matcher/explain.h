/* The most detailed log of a scan: what was tried, and what came closest. */
#ifndef RTLDSIG_EXPLAIN_H
#define RTLDSIG_EXPLAIN_H

#include "matcher/scan.h"

void rtldsig_explain_scan(const struct scan *scan, const struct rtldsig_mapping *mapping,
                          bool lacks_resolver);

#endif
