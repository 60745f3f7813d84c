/* The routines found in one address space, in order of address. */
#ifndef RTLDSIG_ROUTINES_H
#define RTLDSIG_ROUTINES_H

#include "scan.h"

struct routine {
    struct rtldsig_routine info;
    const struct pattern *pattern;
    uint64_t absent;
    uint32_t exit_offsets[];
};

struct routines {
    struct routine **items;
    size_t count, capacity;
};

/* Puts a scan's matches in place of whatever its range held, or fails and changes nothing. */
int rtldsig_routines_replace(struct routines *routines, const struct scan *scan, uint64_t bias);

void rtldsig_routines_forget(struct routines *routines, const struct rtldsig_options *host,
                             uint64_t address, uint64_t length);
const struct rtldsig_routine *rtldsig_routines_find(const struct routines *routines,
                                                    uint64_t address);
void rtldsig_routines_free(struct routines *routines, const struct rtldsig_options *host);

#endif
