/* Where ARM instructions move integer values. Thumb code is not followed. */
#include "arch/effects.h"

enum {
    PC = 15,
    CONDITION_ALWAYS = 14,
    CONDITION_NONE = 15 /* another space of opcodes */
};

enum {
    OP_SUB = 2,
    OP_ADD = 4,
    OP_ORR = 12,
    OP_MOV = 13
};

/* The bits that all loads and stores share. */
enum {
    LOADS = 1 << 20,
    WRITES_BACK = 1 << 21,
    GOES_UP = 1 << 23,
    INDEXES_FIRST = 1 << 24
};

static unsigned field(uint32_t word, unsigned lowest)
{
    return word >> lowest & 15;
}

static Place unless_pc(Place place)
{
    return place.reg == PC ? (Place){0} : place;
}

static void assign(Effects *effects, unsigned reg, Place from, int64_t addend)
{
    if (reg == PC)
        effects->destination = addend ? (Place){0} : from;
    else
        effects_move(effects, place_register(reg), unless_pc(from), addend);
}

static void transfer(Effects *effects, bool loads, unsigned reg, Place memory)
{
    if (loads)
        assign(effects, reg, unless_pc(memory), 0);
    else
        effects_move(effects, unless_pc(memory), unless_pc(place_register(reg)), 0);
}

static void step_base(uint32_t word, int64_t size, Effects *effects)
{
    unsigned base = field(word, 16);
    assign(effects, base, place_register(base), word & GOES_UP ? size : -size);
}

/*
 * A load or store of `count` whole registers, or of part of one if `count` is 0. `size` is negative
 * if the offset comes from a register.
 */
static void add_access(uint32_t word, bool loads, unsigned count, int64_t size, Effects *effects)
{
    unsigned base = field(word, 16), reg = field(word, 12);
    int64_t offset = !(word & INDEXES_FIRST) ? 0 : word & GOES_UP ? size : -size;
    for (unsigned i = 0; i < MAX(count, 1); i++, offset += 4) {
        Place memory = size < 0 ? (Place){0} : place_memory(base, offset);
        if (count)
            transfer(effects, loads, (reg + i) & 15, memory);
        else
            effects_access(effects, !loads, place_register(reg), memory, false);
    }
    if (word & INDEXES_FIRST && !(word & WRITES_BACK))
        return;
    if (size < 0)
        effects->clobbered |= REGISTER(base);
    else
        step_base(word, size, effects);
}

/* ldm and stm, which push and pop are. */
static void add_multiple(uint32_t word, Effects *effects)
{
    int64_t size = 4 * __builtin_popcount(word & 0xffff);
    bool up = word & GOES_UP, first = word & INDEXES_FIRST;
    int64_t offset = (up ? 0 : -size) + (up == first ? 4 : 0);
    for (unsigned reg = 0; reg <= PC; reg++) {
        if (word >> reg & 1) {
            transfer(effects, word & LOADS, reg, place_memory(field(word, 16), offset));
            offset += 4;
        }
    }
    if (word & WRITES_BACK)
        step_base(word, size, effects);
}

static void add_arithmetic(uint32_t word, Effects *effects)
{
    unsigned operation = field(word, 21), rd = field(word, 12), rotation = 2 * field(word, 8);
    bool has_constant = word >> 25 & 1;
    uint32_t constant = (word & 0xff) >> rotation | (word & 0xff) << (-rotation & 31);
    if (operation >> 2 == 2) { /* comparisons, and what shares their opcodes: movw, mrs, hints */
        if (!(word >> 20 & 1) && rd != PC)
            effects->clobbered = REGISTER(rd);
    } else if (has_constant &&
               (operation == OP_ADD || operation == OP_SUB || (operation == OP_ORR && !constant))) {
        assign(effects, rd, place_register(field(word, 16)),
               operation == OP_SUB ? -(int64_t)constant : constant);
    } else if (!has_constant && operation == OP_MOV && !(word & 0xff0)) {
        assign(effects, rd, place_register(field(word, 0)), 0);
    } else {
        effects->clobbered = rd == PC ? UINT64_MAX : REGISTER(rd);
    }
}

static void add_coprocessor(uint32_t word, Effects *effects)
{
    if ((word & 0x0ff00000) == 0x0c500000) /* two registers from it */
        effects->clobbered = REGISTER(field(word, 12)) | REGISTER(field(word, 16));
    else if ((word & 0x0e200000) == 0x0c200000) /* vpush, vldm and the like */
        step_base(word, 4 * (word & 0xff), effects);
    else if ((word & 0x0f100010) == 0x0e100010) /* one register from it */
        effects->clobbered = REGISTER(field(word, 12));
}

static void add_unconditional(uint32_t word, Effects *effects)
{
    bool is_vector_access = (word & 0xff100000) == 0xf4000000;
    if (is_vector_access && field(word, 0) != PC)
        effects->clobbered = REGISTER(field(word, 16));
    /* Other than vector instructions, barriers, preloads and blx, this is probably data. */
    else if (field(word, 24) < 2 || (field(word, 24) > 5 && word >> 25 != 0x7d))
        effects->clobbered = UINT64_MAX;
}

void arm_effects(InstructionWord instruction, Effects *effects)
{
    uint32_t word = (uint32_t)instruction.bits;
    effects->is_predicated = field(word, 28) < CONDITION_ALWAYS;
    if (field(word, 28) == CONDITION_NONE) {
        add_unconditional(word, effects);
    } else if ((word & 0x0fffffd0) == 0x012fff10) { /* bx, blx */
        effects->destination = place_register(field(word, 0));
    } else if ((word & 0x0e0000f0) == 0x00000090) { /* multiplications, exclusive accesses */
        effects->clobbered = REGISTER(field(word, 16)) | REGISTER(field(word, 12));
    } else if ((word & 0x0e000090) == 0x00000090) { /* halves and pairs */
        bool is_pair = !(word & LOADS) && word & 0x40;
        int64_t size = word >> 22 & 1 ? (int64_t)(field(word, 8) << 4 | field(word, 0)) : -1;
        add_access(word, is_pair ? !(word & 0x20) : word & LOADS, is_pair ? 2 : 0, size, effects);
    } else if ((word & 0x0c000000) == 0) {
        add_arithmetic(word, effects);
    } else if ((word & 0x0e000010) == 0x06000010) { /* bit fields, extension, division */
        effects->clobbered = REGISTER(field(word, (word & 0x01800000) == 0x01000000 ? 16 : 12));
    } else if ((word & 0x0c000000) == 0x04000000) { /* words and bytes */
        add_access(word, word & LOADS, !(word >> 22 & 1),
                   word >> 25 & 1 ? -1 : (int64_t)(word & 0xfff), effects);
    } else if ((word & 0x0e000000) == 0x08000000) {
        add_multiple(word, effects);
    } else if ((word & 0x0c000000) == 0x0c000000) {
        add_coprocessor(word, effects);
    }
}
