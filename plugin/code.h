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

#endif
