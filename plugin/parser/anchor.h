/* Chooses the byte by which a scan finds a pattern, and copies out the bytes that it tests first.
 */
#ifndef RTLDSIG_ANCHOR_H
#define RTLDSIG_ANCHOR_H

#include "matcher/pattern.h"

/* The pattern must have a required byte with no mask. */
void rtldsig_anchor_choose(struct pattern *pattern);

#endif
