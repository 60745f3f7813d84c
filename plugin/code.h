/* A range of foreign bytes, and the one bounds check that guards every read of it. */
#ifndef RTLDSIG_CODE_H
#define RTLDSIG_CODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct code {
    const uint8_t *bytes;
    size_t size;
    uint64_t address;
};

static inline bool code_holds(const struct code *code, size_t offset, size_t length)
{
    return offset <= code->size && length <= code->size - offset;
}

/* Reads 1, 2 or 4 bytes as a number. Gives 0 outside the code. */
static inline uint32_t code_number(const struct code *code, size_t offset, size_t length,
                                   bool big_endian)
{
    if (!code_holds(code, offset, length))
        return 0;
    const uint8_t *b = code->bytes + offset;
    if (length < 4)
        return length == 1 ? b[0] : (uint32_t)b[!big_endian] << 8 | b[big_endian];
    return big_endian ? (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3]
                      : (uint32_t)b[3] << 24 | (uint32_t)b[2] << 16 | (uint32_t)b[1] << 8 | b[0];
}

#endif
