/* The module's counters, for --stats. */
#ifndef HOST_STATS_H
#define HOST_STATS_H

#include <glib.h>
#include <rtldsig.h>

/* The counters by group, largest first, each with its share of the group. */
GString *stats_format(const struct rtldsig_api *api, const struct rtldsig_context *context);

void stats_print(const struct rtldsig_api *api, const struct rtldsig_context *context);

#endif
