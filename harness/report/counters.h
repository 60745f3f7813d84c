/* The module's counters, for --stats. */
#ifndef REPORT_COUNTERS_H
#define REPORT_COUNTERS_H

#include <glib.h>
#include <rtldsig.h>

/* Prints the counters by group, largest first, each with its share of the group. */
void counters_print_list(const struct rtldsig_counter *counters, size_t count);

/* The same, for all those of a context. */
void counters_print(const struct rtldsig_api *api, const struct rtldsig_context *context);

#endif
