#include "host.h"

#include "libc.h"

/* Larger than any struct will ever be: such a size means an uninitialised struct. */
enum {
    LARGEST_STRUCT = 4096
};

#ifndef RTLDSIG_NO_DEFAULT_ALLOCATOR
static void *default_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void default_deallocate(void *user, void *memory)
{
    (void)user;
    free(memory);
}
#endif

int rtldsig_host_copy_struct(void *ours, size_t our_size, size_t oldest_size, const void *theirs)
{
    uint32_t their_size = *(const uint32_t *)theirs;
    if (their_size < oldest_size || their_size > LARGEST_STRUCT)
        return RTLDSIG_ERROR_ABI;
    for (size_t i = our_size; i < their_size; i++)
        if (((const uint8_t *)theirs)[i])
            return RTLDSIG_ERROR_ABI;
    memset(ours, 0, our_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    return 0;
}

int rtldsig_host_init(struct rtldsig_options *host, const struct rtldsig_options *given)
{
    const size_t abi1_size = offsetof(struct rtldsig_options, deallocate) + sizeof host->deallocate;
    memset(host, 0, sizeof *host);
    if (given && rtldsig_host_copy_struct(host, sizeof *host, abi1_size, given) < 0)
        return RTLDSIG_ERROR_ABI;
    if (host->flags & ~(uint32_t)(RTLDSIG_OPTION_NO_BUILTIN | RTLDSIG_OPTION_DISPATCH) ||
        host->reserved)
        return RTLDSIG_ERROR_ABI;
#ifndef RTLDSIG_NO_DEFAULT_ALLOCATOR
    if (!host->allocate && !host->deallocate) {
        host->allocate = default_allocate;
        host->deallocate = default_deallocate;
    }
#endif
    return host->allocate && host->deallocate ? 0 : RTLDSIG_ERROR_ARGUMENT;
}

void *rtldsig_host_allocate(const struct rtldsig_options *host, size_t size)
{
    return host->allocate(host->user, size);
}

void rtldsig_host_release(const struct rtldsig_options *host, void *memory)
{
    if (memory)
        host->deallocate(host->user, memory);
}

void *rtldsig_host_grow(const struct rtldsig_options *host, void *array, size_t element_size,
                        size_t used, size_t needed, size_t *capacity)
{
    if (array && needed <= *capacity)
        return array;
    size_t new_capacity = needed < 8 ? 16 : 2 * needed;
    size_t bytes;
    if (__builtin_mul_overflow(new_capacity, element_size, &bytes))
        return NULL;
    void *grown = rtldsig_host_allocate(host, bytes);
    if (!grown)
        return NULL;
    if (array)
        memcpy(grown, array, used * element_size);
    rtldsig_host_release(host, array);
    *capacity = new_capacity;
    return grown;
}

bool rtldsig_host_logs(const struct rtldsig_options *host, enum rtldsig_log_level level)
{
    uint32_t verbosity = level == RTLDSIG_LOG_DETAIL ? 2 : level != RTLDSIG_LOG_ERROR;
    return host->log && host->verbosity >= verbosity;
}

void rtldsig_host_log(const struct rtldsig_options *host, int level, const char *format, ...)
{
    if (!rtldsig_host_logs(host, level))
        return;
    va_list arguments;
    va_start(arguments, format);
    host->log(host->user, level, format, arguments);
    va_end(arguments);
}
