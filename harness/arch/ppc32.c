/* Where 32-bit PowerPC instructions move integer values. */
#include "arch/backend.h"
#include "arch/machines.h"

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
    OP_ANDIS = 29,
    OP_EXTENDED = 31,
    OP_LWZ = 32,
    OP_STW = 36,
    OP_LMW = 46,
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
        return place_register(REGISTER_PPC_LR);
    case 9 << 5:
        return place_register(REGISTER_PPC_CTR);
    default:
        return (Place){0};
    }
}

static void add_extended(uint32_t word, unsigned rt, unsigned ra, Effects *effects)
{
    /* Logic and shifts write their second field; loads and arithmetic write their first. */
    static const uint16_t write_ra[] = {24,  26,  28,  60,  124, 183, 284, 316,
                                        412, 444, 476, 536, 792, 824, 922, 954};
    static const uint16_t write_rt[] = {8,   10,  11,  19,  20,  23,  40,  55,  75,  87, 104,
                                        136, 138, 200, 202, 234, 235, 266, 279, 459, 491};
    unsigned operation = word >> 1 & 0x3ff;
    if (operation == XO_OR && rt == (word >> 11 & 31))
        effects_move(effects, place_register(ra), place_register(rt), 0);
    else if (operation == XO_MFSPR)
        effects_move(effects, place_register(rt), special_register(word), 0);
    else if (operation == XO_MTSPR)
        effects_move(effects, special_register(word), place_register(rt), 0);
    else if (is_among(operation, write_ra, G_N_ELEMENTS(write_ra)))
        effects->clobbered = UINT64_C(1) << ra;
    else if (is_among(operation, write_rt, G_N_ELEMENTS(write_rt)))
        effects->clobbered = UINT64_C(1) << rt;
}

void ppc32_effects(uint32_t word, Effects *effects)
{
    unsigned opcode = word >> 26, rt = word >> 21 & 31, ra = word >> 16 & 31;
    int64_t immediate = (int16_t)word;
    /* As a base, r0 reads as zero. */
    Place base = ra ? place_register(ra) : (Place){0};
    Place memory = ra ? place_memory(ra, immediate) : (Place){0};
    if ((opcode & ~5U) == OP_LWZ) { /* lwz, lwzu, stw, stwu */
        bool store = opcode >= OP_STW;
        effects_move(effects, store ? memory : place_register(rt),
                     store ? place_register(rt) : memory, 0);
        if (opcode & 1)
            effects_move(effects, base, base, immediate);
    } else if (opcode == OP_ADDI) {
        effects_move(effects, place_register(rt), base, immediate);
    } else if (opcode == OP_ORI && immediate == 0) {
        effects_move(effects, place_register(ra), place_register(rt), 0);
    } else if (opcode == OP_EXTENDED) {
        add_extended(word, rt, ra, effects);
    } else if (opcode == OP_BRANCH_TO_REGISTER) {
        effects->destination = place_register(word & 0x400 ? REGISTER_PPC_CTR : REGISTER_PPC_LR);
    } else if ((opcode == OP_BC || opcode == OP_B) && word & 1) { /* and link */
        effects->clobbered = UINT64_C(1) << REGISTER_PPC_LR;
    } else if (opcode == OP_LMW) {
        effects->clobbered = UINT32_MAX >> rt << rt;
    } else if (opcode >= OP_RLWIMI && opcode <= OP_ANDIS) {
        effects->clobbered = UINT64_C(1) << ra;
    } else if ((opcode >= OP_MULLI && opcode <= OP_ADDIS && opcode != OP_CMPLI &&
                opcode != OP_CMPI) ||
               (opcode & ~0xbU) == OP_LWZ) { /* arithmetic, and narrow loads */
        effects->clobbered = UINT64_C(1) << rt;
    }
}
