/* Numbers in foreign bytes. */
#ifndef UTIL_BYTES_H
#define UTIL_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool bytes_hold(uint64_t size, uint64_t offset, uint64_t length)
{
    return offset <= size && length <= size - offset;
}

static inline uint64_t bytes_read(const uint8_t *bytes, size_t size, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

/* `value` must have no bits beyond `width`. */
static inline uint64_t bits_sign_extend(uint64_t value, unsigned width)
{
    uint64_t sign = width ? (uint64_t)1 << (width - 1) : 0;
    return (value ^ sign) - sign;
}

#endif
