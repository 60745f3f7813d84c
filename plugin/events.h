/* The calls that change a context's routines and warnings, as rtldsig.h describes them. */
#ifndef RTLDSIG_EVENTS_H
#define RTLDSIG_EVENTS_H

#include "rtldsig.h"

int rtldsig_event_mapped(struct rtldsig_context *context, const struct rtldsig_mapping *given);
int rtldsig_event_routines_add(struct rtldsig_context *context, const struct rtldsig_mapping *given,
                               const struct rtldsig_inferred *const *routines, size_t count);
int rtldsig_event_unmapped(struct rtldsig_context *context, uint64_t address, uint64_t length);

#endif
