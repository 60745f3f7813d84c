/* Where PowerPC instructions move integer values. */
#include "arch/effects.h"

enum {
    OP_MULLI = 7,
    OP_CMPLI = 10,
    OP_CMPI = 11,
    OP_ADDI = 14,
    OP_ADDIS = 15,
    OP_BC = 16,
    OP_B = 18,
    OP_BRANCH_TO_REGISTER = 19,
    OP_RLWIMI = 20,
    OP_ORI = 24,
    OP_ROTATE_DOUBLE = 30,
    OP_EXTENDED = 31,
    OP_LWZ = 32,
    OP_STW = 36,
    OP_STB = 38,
    OP_STH = 44,
    OP_LMW = 46,
    OP_STMW = 47,
    OP_PLD = 57,
    OP_LD = 58,
    OP_STD = 62
};

enum {
    XO_OR = 444,
    XO_MFSPR = 339,
    XO_MTSPR = 467
};

static bool is_among(unsigned value, const uint16_t *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i] == value)
            return true;
    return false;
}

static Place special_register(uint32_t word)
{
    switch (word >> 11 & 0x3ff) {
    case 8 << 5:
        return place_register(PPC_LR);
    case 9 << 5:
        return place_register(PPC_CTR);
    default:
        return (Place){0};
    }
}

static void add_extended(uint32_t word, unsigned rt, unsigned ra, Effects *effects)
{
    /* Logic, shifts and updates write their second field; loads and arithmetic their first. */
    static const uint16_t write_ra[] = {24,  26,  27,  28,  58,  60,  124, 181, 183, 284, 316, 412,
                                        444, 476, 536, 539, 792, 794, 824, 826, 827, 922, 954, 986};
    static const uint16_t write_rt[] = {8,   9,   10,  11,  19,  20,  21,  23,  40,  51,  53,
                                        55,  75,  84,  87,  104, 115, 136, 138, 200, 202, 233,
                                        234, 235, 266, 279, 341, 457, 459, 489, 491};
    unsigned operation = word >> 1 & 0x3ff;
    if (operation == XO_OR && rt == (word >> 11 & 31))
        effects_move(effects, place_register(ra), place_register(rt), 0);
    else if (operation == XO_MFSPR)
        effects_move(effects, place_register(rt), special_register(word), 0);
    else if (operation == XO_MTSPR)
        effects_move(effects, special_register(word), place_register(rt), 0);
    else if (is_among(operation, write_ra, G_N_ELEMENTS(write_ra)))
        effects->clobbered = REGISTER(ra);
    else if (is_among(operation, write_rt, G_N_ELEMENTS(write_rt)))
        effects->clobbered = REGISTER(rt);
}

/* The integer loads and stores that have a displacement. */
static void add_access(InstructionWord instruction, unsigned rt, unsigned ra, Effects *effects)
{
    unsigned opcode = instruction.bits >> 26, plain = opcode & ~1U;
    bool is_double = opcode >= OP_LD;
    int64_t offset = (int16_t)(instruction.bits & (is_double ? 0xfffc : 0xffff));
    bool updates = (is_double ? instruction.bits : opcode) & 1;
    bool is_store = plain == OP_STW || plain == OP_STB || plain == OP_STH || plain == OP_STD;
    bool whole = is_double ? !(instruction.bits & 2)
                           : instruction.pointer_size == 4 && (plain == OP_LWZ || plain == OP_STW);
    effects_access(effects, is_store, place_register(rt),
                   place_unless_zero(place_memory(ra, offset)), whole);
    if (updates)
        effects_move(effects, place_register(ra), place_register(ra), offset);
}

void ppc_effects(InstructionWord instruction, Effects *effects)
{
    uint32_t word = (uint32_t)instruction.bits;
    unsigned opcode = word >> 26, rt = word >> 21 & 31, ra = word >> 16 & 31;
    int64_t immediate = (int16_t)word;
    if ((opcode >= OP_LWZ && opcode < OP_LMW) || opcode == OP_LD || opcode == OP_STD) {
        add_access(instruction, rt, ra, effects);
    } else if ((opcode == OP_LMW || opcode == OP_STMW) && 32 - rt > EFFECTS_MAX_MOVES) {
        effects->clobbered = opcode == OP_LMW ? REGISTERS(rt, 31) : 0;
    } else if (opcode == OP_LMW || opcode == OP_STMW) {
        for (unsigned reg = rt; reg < 32; reg++, immediate += 4)
            effects_access(effects, opcode == OP_STMW, place_register(reg),
                           place_unless_zero(place_memory(ra, immediate)),
                           instruction.pointer_size == 4);
    } else if (opcode == OP_ADDI) {
        effects_move(effects, place_register(rt), place_unless_zero(place_register(ra)), immediate);
    } else if (opcode == OP_ORI && immediate == 0) {
        effects_move(effects, place_register(ra), place_register(rt), 0);
    } else if (opcode == OP_EXTENDED) {
        add_extended(word, rt, ra, effects);
    } else if (opcode == OP_BRANCH_TO_REGISTER) {
        effects->destination = place_register(word & 0x400 ? PPC_CTR : PPC_LR);
    } else if ((opcode == OP_BC || opcode == OP_B) && word & 1) { /* and link */
        effects->clobbered = REGISTER(PPC_LR);
    } else if (opcode >= OP_RLWIMI && opcode <= OP_ROTATE_DOUBLE) {
        effects->clobbered = REGISTER(ra);
    } else if (opcode == OP_PLD || (opcode >= OP_MULLI && opcode <= OP_ADDIS &&
                                    opcode != OP_CMPLI && opcode != OP_CMPI)) {
        effects->clobbered = REGISTER(rt);
    }
}
