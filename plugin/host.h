/* The services that a host lends the module: memory and a log. */
#ifndef RTLDSIG_HOST_H
#define RTLDSIG_HOST_H

#include "rtldsig.h"

#include <stdbool.h>

/* Checks the host's options (NULL for none) and fills in the defaults. */
int rtldsig_host_init(struct rtldsig_options *host, const struct rtldsig_options *given);

/* Copies a struct that starts with its size, by the compatibility rules in rtldsig.h. */
int rtldsig_host_copy_struct(void *ours, size_t our_size, size_t oldest_size, const void *theirs);

void *rtldsig_host_allocate(const struct rtldsig_options *host, size_t size);
void rtldsig_host_release(const struct rtldsig_options *host, void *memory);

/* Makes room for `needed` elements, of which `used` are kept. Returns NULL with `array` intact. */
void *rtldsig_host_grow(const struct rtldsig_options *host, void *array, size_t element_size,
                        size_t used, size_t needed, size_t *capacity);

/* Whether the host may be shown routines and patterns of this kind. */
static inline bool host_sees_kind(const struct rtldsig_options *host, uint32_t kind)
{
    return kind != RTLDSIG_KIND_DISPATCH || host->flags & RTLDSIG_OPTION_DISPATCH;
}

bool rtldsig_host_logs(const struct rtldsig_options *host, enum rtldsig_log_level level);
__attribute__((format(printf, 3, 4))) void rtldsig_host_log(const struct rtldsig_options *host,
                                                            int level, const char *format, ...);

#endif
