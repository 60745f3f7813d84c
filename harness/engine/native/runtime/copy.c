#include "engine/native/runtime/copy.h"

enum {
    LAST_LOW_REGISTER = 7, /* %rdi; before it come %rsi and %rbp */
    MODRM_REG = 0x38,
    MODRM_SIB = 4,
    MODRM_DISP8 = 0x40,
    SIB_ABSOLUTE = 0x25,
    LONGEST_ALLOWED = 15
};

/* The instruction with `operand` in place of its ModRM byte and displacement. */
static void emit_with_operand(Emitter *out, const X86Instruction *instruction,
                              const uint8_t *operand, size_t size)
{
    uint8_t *start = out->at;
    size_t rest = instruction->modrm_at + 1 + sizeof(uint32_t);
    emit_data(out, instruction->bytes, instruction->modrm_at);
    /* %rip ignores these bits, but a base or index register would not. */
    if (instruction->extension_at != UINT8_MAX)
        start[instruction->extension_at] =
            (start[instruction->extension_at] & ~instruction->extension_mask) |
            instruction->extension_none;
    emit_data(out, operand, size);
    start[instruction->modrm_at] |= instruction->modrm & MODRM_REG;
    emit_data(out, instruction->bytes + rest, instruction->length - rest);
}

/* No instruction with a ModRM operand uses %rdi, %rsi or %rbp unless it names it. */
static unsigned unused_register(const X86Instruction *instruction)
{
    unsigned reg = LAST_LOW_REGISTER, named = instruction->modrm >> 3 & 7;
    while (reg == named || reg == (instruction->vvvv & 7U))
        reg--;
    return reg;
}

/*
 *     mov gs:[SPARE], REG
 *     movabs REG, TARGET
 *     INSTRUCTION [REG]
 *     mov REG, gs:[SPARE]
 */
static Borrowing copy_through_register(Emitter *out, const X86Instruction *instruction, bool marks)
{
    unsigned reg = unused_register(instruction);
    emit_store(out, GS_SPARE, reg);
    if (marks)
        emit_store_constant(out, GS_BORROWED, (int32_t)reg + 1);
    emit_constant(out, reg, instruction->target);
    Borrowing borrowing = {out->at, reg};
    emit_with_operand(out, instruction, (const uint8_t[]){MODRM_DISP8 | reg, 0}, 2);
    emit_load(out, reg, GS_SPARE);
    if (marks)
        emit_store_constant(out, GS_BORROWED, 0);
    return borrowing;
}

Borrowing copy_instruction(Emitter *out, const X86Instruction *instruction, bool marks)
{
    uint64_t distance = instruction->target - (uintptr_t)(out->at + instruction->length);
    if (!instruction->is_rip_relative || (fits_32(distance) && !instruction->has_short_address)) {
        emit_data(out, instruction->bytes, instruction->length);
        if (instruction->is_rip_relative)
            __builtin_memcpy(out->at - instruction->length + instruction->modrm_at + 1, &distance,
                             sizeof(uint32_t));
    } else if (fits_32(instruction->target) && instruction->length < LONGEST_ALLOWED) {
        uint8_t absolute[6] = {MODRM_SIB, SIB_ABSOLUTE};
        __builtin_memcpy(absolute + 2, &instruction->target, sizeof(uint32_t));
        emit_with_operand(out, instruction, absolute, sizeof absolute);
    } else if (instruction->is_lea) {
        emit_constant(out,
                      (instruction->modrm >> 3 & 7) |
                          (instruction->bytes[instruction->extension_at] & 4) << 1,
                      instruction->target);
    } else {
        return copy_through_register(out, instruction, marks);
    }
    return (Borrowing){0};
}

void copy_word_to_rax(Emitter *out, uint64_t address)
{
    EMIT(out, 0x48, 0xa1);
    emit_data(out, &address, sizeof address);
}

void copy_operand_to_rax(Emitter *out, const X86Instruction *instruction)
{
    if (instruction->uses_fs)
        EMIT(out, 0x64);
    if (instruction->is_rip_relative) {
        copy_word_to_rax(out, instruction->has_short_address ? (uint32_t)instruction->target
                                                             : instruction->target);
        return;
    }
    if (instruction->has_short_address)
        EMIT(out, 0x67);
    EMIT(out, 0x48 | instruction->rex_xb, 0x8b, instruction->modrm & ~MODRM_REG);
    emit_data(out, instruction->bytes + instruction->modrm_at + 1,
              instruction->length - instruction->modrm_at - 1U);
}
