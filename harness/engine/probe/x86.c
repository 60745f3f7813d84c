#include "engine/probe/x86.h"

enum {
    SP = 4,
    BP = 5,
    IN_MEMORY = -1,
    XCHG = 0x87,
    MOV_TO_OPERAND = 0x89,
    MOV_TO_REGISTER = 0x8b,
    LEA = 0x8d,
    POP_SP = 0x5c,
    XCHG_SP_AX = 0x94
};

static bool instruction_loads_sp(const uint8_t *at, const uint8_t *end)
{
    if (end - at > 1 && (*at == 0x64 || *at == 0x65)) /* %fs or %gs */
        at++;
    unsigned rex = sizeof(uintptr_t) == 8 && end - at > 1 && (*at & 0xf0) == 0x40 ? *at++ : 0;
    if (end - at == 1)
        return (*at == POP_SP || *at == XCHG_SP_AX) && !(rex & 1);
    uint8_t opcode = at[0], modrm = at[1];
    bool is_register = modrm >> 6 == 3, has_sib = !is_register && (modrm & 7) == 4 && end - at > 2;
    int reg = (modrm >> 3 & 7) | (int)(rex & 4) << 1;
    int base = ((has_sib ? at[2] : modrm) & 7) | (int)(rex & 1) << 3;
    int other = is_register ? base : IN_MEMORY;
    if (opcode == LEA)
        return reg == SP && base != SP && (base != BP || modrm >> 6 == 0);
    if (opcode == XCHG)
        return reg == SP || other == SP;
    if (opcode == MOV_TO_REGISTER)
        return reg == SP && other != BP;
    return opcode == MOV_TO_OPERAND && other == SP && reg != BP;
}

bool x86_loads_sp(const BlockRecord *block, const uint8_t *bytes)
{
    for (unsigned i = 0; i < block->instructions; bytes += block->lengths[i++])
        if (instruction_loads_sp(bytes, bytes + block->lengths[i]))
            return true;
    return false;
}
