/* Gives the module what inference found, as values. */
#ifndef LOCATE_HANDOVER_H
#define LOCATE_HANDOVER_H

#include "locate/inference.h"

/*
 * Call this after a mapped event: it passes on the routines and suspects that lie in the event's
 * range. Returns the range's new status, or an rtldsig_error.
 */
int handover_send(const Inference *inference, const struct rtldsig_api *api,
                  struct rtldsig_context *context, const struct rtldsig_mapping *mapping);

#endif
