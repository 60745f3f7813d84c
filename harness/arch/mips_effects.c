/* Where MIPS instructions move integer values. */
#include "arch/effects.h"

enum {
    OP_SPECIAL = 0x00,
    OP_ADDIU = 0x09,
    OP_ORI = 0x0d,
    OP_LUI = 0x0f,
    OP_COP1 = 0x11,
    OP_DADDIU = 0x19,
    OP_LDL = 0x1a,
    OP_LDR = 0x1b,
    OP_SPECIAL2 = 0x1c,
    OP_SPECIAL3 = 0x1f,
    OP_LB = 0x20,
    OP_LW = 0x23,
    OP_SW = 0x2b,
    OP_LL = 0x30,
    OP_LLD = 0x34,
    OP_JIC = 0x36,
    OP_LD = 0x37,
    OP_SD = 0x3f,
    OP_STORE_BIT = 0x08
};

enum {
    FUNCTION_JR = 0x08,
    FUNCTION_JALR = 0x09,
    FUNCTION_ADDU = 0x21,
    FUNCTION_OR = 0x25,
    FUNCTION_DADDU = 0x2d,
    FUNCTION_BSHFL = 0x20,
    FUNCTION_DBSHFL = 0x24
};

static Place reg(unsigned number)
{
    return place_unless_zero(place_register(number));
}

static void add_special(uint32_t word, bool is_32_bit, Effects *effects)
{
    unsigned function = word & 63, rs = word >> 21 & 31, rt = word >> 16 & 31, rd = word >> 11 & 31;
    bool keeps_value = function == FUNCTION_OR || function == FUNCTION_DADDU ||
                       (function == FUNCTION_ADDU && is_32_bit);
    if (function == FUNCTION_JR || function == FUNCTION_JALR)
        effects->destination = reg(rs);
    else if (keeps_value && (!rs || !rt))
        effects_move(effects, reg(rd), reg(rs | rt), 0);
    else
        effects->clobbered = REGISTER(rd);
}

void mips_effects(InstructionWord instruction, Effects *effects)
{
    uint32_t word = (uint32_t)instruction.bits;
    unsigned opcode = word >> 26, rs = word >> 21 & 31, rt = word >> 16 & 31;
    int64_t immediate = (int16_t)word;
    bool is_32_bit = instruction.pointer_size == 4;
    bool is_double = opcode == OP_LD || opcode == OP_SD;
    bool shuffles = (word & 63) == FUNCTION_BSHFL || (word & 63) == FUNCTION_DBSHFL;
    if (opcode == OP_SPECIAL)
        add_special(word, is_32_bit, effects);
    else if (is_double || (opcode >= OP_LB && opcode <= OP_SW))
        effects_access(effects, opcode & OP_STORE_BIT, reg(rt),
                       place_unless_zero(place_memory(rs, immediate)),
                       is_double || (is_32_bit && (opcode == OP_LW || opcode == OP_SW)));
    else if (opcode == OP_DADDIU || (opcode == OP_ADDIU && is_32_bit) ||
             (opcode == OP_ORI && !immediate))
        effects_move(effects, reg(rt), reg(rs), immediate);
    else if (opcode == OP_JIC)
        effects->destination = reg(rt);
    else if (opcode == OP_SPECIAL2 || (opcode == OP_SPECIAL3 && shuffles))
        effects->clobbered = REGISTER(word >> 11 & 31);
    else if ((opcode >= OP_ADDIU && opcode <= OP_LUI) || (opcode == OP_COP1 && rs < 4) ||
             opcode == OP_LDL || opcode == OP_LDR || opcode == OP_SPECIAL3 || opcode == OP_LL ||
             opcode == OP_LLD)
        effects->clobbered = REGISTER(rt);
}
