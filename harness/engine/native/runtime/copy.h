/* Copies an instruction to another address, so that any %rip-relative operand still means the same.
 */
#ifndef ENGINE_NATIVE_RUNTIME_COPY_H
#define ENGINE_NATIVE_RUNTIME_COPY_H

#include "engine/native/runtime/decode.h"
#include "engine/native/runtime/emit.h"

/* Where the instruction itself was put, if it needed a register to hold its operand's address. */
typedef struct {
    uint8_t *at;       /* NULL if it needed none */
    unsigned borrowed; /* is in GS_SPARE meanwhile */
} Borrowing;

/* With `marks`, GS_BORROWED tells at any moment whether a register has to be put back. */
Borrowing copy_instruction(Emitter *out, const X86Instruction *instruction, bool marks);

/* mov rax, OPERAND, of an indirect call or jump. It is a single instruction. */
void copy_operand_to_rax(Emitter *out, const X86Instruction *instruction);

/* mov rax, [address]  */
void copy_word_to_rax(Emitter *out, uint64_t address);

#endif
