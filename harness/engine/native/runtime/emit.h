/* Writes amd64 instructions. The assembly in comments is Intel's: the destination comes first. */
#ifndef ENGINE_NATIVE_RUNTIME_EMIT_H
#define ENGINE_NATIVE_RUNTIME_EMIT_H

#include "engine/native/runtime/scratch.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *at;
} Emitter;

static inline void emit_data(Emitter *out, const void *data, size_t size)
{
    __builtin_memcpy(out->at, data, size);
    out->at += size;
}

#define EMIT(out, ...)                                                                             \
    emit_data(out, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static inline void emit_32(Emitter *out, uint32_t value)
{
    emit_data(out, &value, sizeof value);
}

static inline bool fits_32(uint64_t value)
{
    return (uint64_t)(int32_t)value == value;
}

/* Makes the 32-bit field of a branch or operand, which ends its instruction, lead to `target`. */
static inline void aim(uint8_t *field, const void *target)
{
    typedef uint32_t __attribute__((aligned(1), may_alias)) Field;
    *(volatile Field *)field = (uint32_t)((uintptr_t)target - (uintptr_t)(field + 4));
}

/* Returns the field. */
static inline uint8_t *emit_field(Emitter *out, const void *target)
{
    aim(out->at, target);
    return (out->at += 4) - 4;
}

static inline uint8_t *emit_jump(Emitter *out, const void *target)
{
    EMIT(out, 0xe9);
    return emit_field(out, target);
}

static inline uint8_t *emit_call(Emitter *out, const void *target)
{
    EMIT(out, 0xe8);
    return emit_field(out, target);
}

/* A 64-bit operation on a register, or with an opcode extension, and gs:[offset]. */
static inline void emit_with_gs(Emitter *out, uint8_t opcode, unsigned reg, uint32_t offset)
{
    EMIT(out, 0x65, 0x48 | (reg & 8) >> 1, opcode, (reg & 7) << 3 | 4, 0x25);
    emit_32(out, offset);
}

/* mov gs:[offset], reg */
static inline void emit_store(Emitter *out, uint32_t offset, unsigned reg)
{
    emit_with_gs(out, 0x89, reg, offset);
}

/* mov reg, gs:[offset] */
static inline void emit_load(Emitter *out, unsigned reg, uint32_t offset)
{
    emit_with_gs(out, 0x8b, reg, offset);
}

/* mov qword gs:[offset], value */
static inline void emit_store_constant(Emitter *out, uint32_t offset, int32_t value)
{
    emit_with_gs(out, 0xc7, 0, offset);
    emit_32(out, (uint32_t)value);
}

/* movabs reg, value */
static inline void emit_constant(Emitter *out, unsigned reg, uint64_t value)
{
    EMIT(out, 0x48 | reg >> 3, 0xb8 | (reg & 7));
    emit_data(out, &value, sizeof value);
}

/* lahf; seto al */
static inline void emit_flags_to_ax(Emitter *out)
{
    EMIT(out, 0x9f, 0x0f, 0x90, 0xc0);
}

/* add al, 0x7f; sahf. The addition overflows just if %al is 1. */
static inline void emit_flags_from_ax(Emitter *out)
{
    EMIT(out, 0x04, 0x7f, 0x9e);
}

/* Pads until `size` bytes, from `skip` bytes on, lie in one aligned `unit`, and so can be patched
 * at once. */
static inline void emit_room_to_patch(Emitter *out, size_t skip, size_t size, size_t unit)
{
    size_t start = ((uintptr_t)out->at + skip) % unit,
           padding = start + size > unit ? unit - start : 0;
    for (; padding; padding--)
        EMIT(out, padding > 1 ? 0x66 : 0x90);
}

#endif
