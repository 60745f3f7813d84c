/* Makes the warnings that a host sees. */
#ifndef RTLDSIG_WARNING_H
#define RTLDSIG_WARNING_H

#include "findings.h"

struct warning {
    struct rtldsig_warning info;
    char message[];
};

/*
 * The message is the object's path, a colon and `format`, which may use %s, %u and %llx.
 * These return 0 or RTLDSIG_ERROR_MEMORY.
 */
__attribute__((format(printf, 4, 5))) int rtldsig_warn_at(struct findings *findings,
                                                          const char *kind, uint64_t address,
                                                          const char *format, ...);
__attribute__((format(printf, 3, 4))) int
rtldsig_warn_of_range(struct findings *findings, const char *kind, const char *format, ...);

/* Whether `warnings` has one with the same address and message. */
bool rtldsig_warning_is_listed(const struct spans *warnings, const struct rtldsig_warning *warning);

#endif
