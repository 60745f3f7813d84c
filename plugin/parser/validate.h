/* Refuses patterns that could give a wrong answer. Each check logs "FILE:LINE: cause". */
#ifndef RTLDSIG_VALIDATE_H
#define RTLDSIG_VALIDATE_H

#include "host.h"
#include "matcher/pattern.h"

/* Returns 0 or RTLDSIG_ERROR_WEAK. */
int rtldsig_validate_strength(const struct rtldsig_options *host, const struct pattern *pattern);

/* Returns 0, or RTLDSIG_ERROR_COLLISION if the two share a name or could match the same range. */
int rtldsig_validate_pair(const struct rtldsig_options *host, const struct pattern *earlier,
                          const struct pattern *later);

#endif
