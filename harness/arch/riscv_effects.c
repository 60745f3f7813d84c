/* Where 64-bit RISC-V instructions move integer values. */
#include "arch/effects.h"
#include "util/bytes.h"

enum {
    SP = 2,
    FIRST_SHORT_REGISTER = 8, /* three bits name this one and the next seven */
    WIDTH_DOUBLE = 3
};

enum {
    OP_LOAD = 0x03,
    OP_IMMEDIATE = 0x13,
    OP_AUIPC = 0x17,
    OP_IMMEDIATE_32 = 0x1b,
    OP_STORE = 0x23,
    OP_ATOMIC = 0x2f,
    OP_REGISTERS = 0x33,
    OP_LUI = 0x37,
    OP_REGISTERS_32 = 0x3b,
    OP_FLOAT = 0x53,
    OP_VECTOR = 0x57,
    OP_JALR = 0x67,
    OP_JAL = 0x6f,
    OP_SYSTEM = 0x73
};

/* A compressed instruction's quadrant and function, as two octal digits. */
enum {
    C_ADDI4SPN = 000,
    C_LW = 002,
    C_LD = 003,
    C_SD = 007,
    C_ADDI = 010,
    C_ADDIW = 011,
    C_LI = 012,
    C_LUI = 013,
    C_ARITHMETIC = 014,
    C_SLLI = 020,
    C_LWSP = 022,
    C_LDSP = 023,
    C_MOVE_OR_JUMP = 024,
    C_SDSP = 027
};

static Place reg(unsigned number)
{
    return place_unless_zero(place_register(number));
}

/* Moves `width` bits of the word from position `from` to position `to`. */
static uint32_t bits(uint32_t word, unsigned from, unsigned width, unsigned to)
{
    return (word >> from & ((1U << width) - 1)) << to;
}

static void add_compressed(uint32_t word, Effects *effects)
{
    unsigned rd = word >> 7 & 31, rs2 = word >> 2 & 31;
    unsigned short_base = FIRST_SHORT_REGISTER + (rd & 7);
    unsigned short_data = FIRST_SHORT_REGISTER + (rs2 & 7);
    uint32_t immediate = bits(word, 12, 1, 5) | rs2;
    unsigned operation = (word & 3) << 3 | word >> 13;
    if (!word) /* no instruction, but what a linker pads with */
        return;
    switch (operation) {
    case C_ADDI4SPN:
        effects_move(effects, reg(short_data), reg(SP),
                     bits(word, 11, 2, 4) | bits(word, 7, 4, 6) | bits(word, 6, 1, 2) |
                         bits(word, 5, 1, 3));
        break;
    case C_LW:
        effects->clobbered = REGISTER(short_data);
        break;
    case C_LD:
    case C_SD:
        effects_access(effects, operation == C_SD, reg(short_data),
                       place_memory(short_base, bits(word, 10, 3, 3) | bits(word, 5, 2, 6)), true);
        break;
    case C_ADDI:
        effects_move(effects, reg(rd), reg(rd), (int64_t)bits_sign_extend(immediate, 6));
        break;
    case C_LUI:
        if (rd == SP) { /* c.addi16sp */
            immediate = bits(word, 12, 1, 9) | bits(word, 6, 1, 4) | bits(word, 5, 1, 6) |
                        bits(word, 3, 2, 7) | bits(word, 2, 1, 5);
            effects_move(effects, reg(SP), reg(SP), (int64_t)bits_sign_extend(immediate, 10));
        } else if (immediate) { /* without one it is c.sspush, or the like */
            effects->clobbered = REGISTER(rd);
        }
        break;
    case C_ARITHMETIC:
        effects->clobbered = REGISTER(short_base);
        break;
    case C_ADDIW:
    case C_LI:
    case C_SLLI:
    case C_LWSP:
        effects->clobbered = REGISTER(rd);
        break;
    case C_LDSP:
        effects_move(effects, reg(rd), place_memory(SP, (immediate & 0x38) | bits(word, 2, 3, 6)),
                     0);
        break;
    case C_SDSP:
        effects_move(effects, place_memory(SP, bits(word, 10, 3, 3) | bits(word, 7, 3, 6)),
                     reg(rs2), 0);
        break;
    case C_MOVE_OR_JUMP:
        if (rs2) /* c.mv, or c.add */
            effects_move(effects, reg(rd), word >> 12 & 1 ? (Place){0} : reg(rs2), 0);
        else
            effects->destination = reg(rd);
        break;
    default:
        break;
    }
}

static bool writes_integer_register(uint32_t word)
{
    unsigned function = word >> 12 & 7;
    switch (word & 0x7f) {
    case OP_FLOAT: /* comparisons, conversions and moves out */
        return word >> 27 == 0x14 || word >> 27 == 0x18 || word >> 27 == 0x1c;
    case OP_VECTOR: /* vsetvl, and moves out */
        return function == 7 || (function == 2 && word >> 26 == 0x10);
    case OP_IMMEDIATE:
    case OP_AUIPC:
    case OP_IMMEDIATE_32:
    case OP_ATOMIC:
    case OP_REGISTERS:
    case OP_LUI:
    case OP_REGISTERS_32:
    case OP_JAL:
    case OP_SYSTEM:
        return true;
    default:
        return false;
    }
}

static void add_full_size(uint32_t word, Effects *effects)
{
    unsigned opcode = word & 0x7f, function = word >> 12 & 7;
    unsigned rd = word >> 7 & 31, rs1 = word >> 15 & 31, rs2 = word >> 20 & 31;
    bool is_store = opcode == OP_STORE;
    int64_t immediate = (int64_t)bits_sign_extend(bits(word, 25, 7, 5) | (is_store ? rd : rs2), 12);
    if (is_store || opcode == OP_LOAD)
        effects_access(effects, is_store, reg(is_store ? rs2 : rd),
                       place_unless_zero(place_memory(rs1, immediate)), function == WIDTH_DOUBLE);
    else if (opcode == OP_IMMEDIATE && (function == 0 || (function == 6 && !immediate)))
        effects_move(effects, reg(rd), reg(rs1), immediate); /* addi, or ori of 0 */
    else if (opcode == OP_REGISTERS && word >> 25 == 0 && function % 6 == 0 && (!rs1 || !rs2))
        effects_move(effects, reg(rd), reg(rs1 | rs2), 0); /* add or `or` of the zero register */
    else if (opcode == OP_JALR)
        effects->destination = immediate ? (Place){0} : reg(rs1);
    else if (writes_integer_register(word))
        effects->clobbered = REGISTER(rd);
}

void riscv_effects(InstructionWord instruction, Effects *effects)
{
    if (instruction.length == 2)
        add_compressed((uint32_t)instruction.bits, effects);
    else
        add_full_size((uint32_t)instruction.bits, effects);
}
