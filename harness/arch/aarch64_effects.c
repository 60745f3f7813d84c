/* Where AArch64 instructions move integer values. */
#include "arch/effects.h"
#include "util/bytes.h"

/* Register 31 is the stack pointer in a few operands, and the zero register in the rest. */
enum {
    SP = 31
};

static Place data_register(unsigned number)
{
    return number == SP ? (Place){0} : place_register(number);
}

static void clobber(Effects *effects, unsigned number)
{
    if (number != SP)
        effects->clobbered |= REGISTER(number);
}

typedef struct {
    unsigned count; /* of registers */
    int64_t size;   /* of each, in bytes */
    int64_t offset;
    bool load, post_index, write_back;
} Access;

static void add_access(uint32_t word, Access access, Effects *effects)
{
    unsigned base = word >> 5 & 31;
    bool vector = word >> 26 & 1;
    for (unsigned i = 0; i < access.count; i++) {
        Place memory =
            place_memory(base, (access.post_index ? 0 : access.offset) + i * access.size);
        Place reg = vector ? (Place){0} : data_register(word >> 10 * i & 31);
        effects_access(effects, !access.load, reg, memory, access.size == 8);
    }
    if (access.write_back)
        effects_move(effects, place_register(base), place_register(base), access.offset);
}

static void add_load_or_store(uint32_t word, Effects *effects)
{
    bool vector = word >> 26 & 1;
    Access access = {.count = 1, .size = 1 << (word >> 30), .load = word >> 22 & (vector ? 1 : 3)};
    if (vector && word >> 23 & 1)
        access.size = 16;
    if ((word & 0x3a000000) == 0x28000000) { /* a pair */
        unsigned mode = word >> 23 & 3;
        int64_t size = 4 << (vector ? word >> 30 : word >> 31);
        int64_t offset = size * (int64_t)bits_sign_extend(word >> 15 & 0x7f, 7);
        access = (Access){2, size, offset, word >> 22 & 1, mode == 1, mode & 1};
    } else if ((word & 0x3b000000) == 0x39000000) { /* an unsigned offset */
        access.offset = access.size * (word >> 10 & 0xfff);
    } else if ((word & 0x3b200000) == 0x38000000) { /* a signed one, perhaps written back */
        access.offset = (int64_t)bits_sign_extend(word >> 12 & 0x1ff, 9);
        access.post_index = (word >> 10 & 3) == 1;
        access.write_back = word >> 10 & 1;
    } else {
        if (!vector)
            clobber(effects, word & 31);
        return;
    }
    add_access(word, access, effects);
}

void aarch64_effects(InstructionWord instruction, Effects *effects)
{
    uint32_t word = (uint32_t)instruction.bits;
    unsigned rd = word & 31, rn = word >> 5 & 31;
    if ((word & 0x0a000000) == 0x08000000) {
        add_load_or_store(word, effects);
    } else if ((word & 0xbf800000) == 0x91000000) { /* add or sub of a constant */
        int64_t amount = (int64_t)(word >> 10 & 0xfff) << (word >> 22 & 1 ? 12 : 0);
        effects_move(effects, place_register(rd), place_register(rn),
                     word >> 30 & 1 ? -amount : amount);
    } else if ((word & 0xffe0ffe0) == 0xaa0003e0) { /* mov */
        effects_move(effects, data_register(rd), data_register(word >> 16 & 31), 0);
    } else if ((word & 0xfe000000) == 0xd6000000) { /* br, blr, ret */
        effects->destination = data_register(rn);
    } else if ((word & 0xbfe00000) == 0x8b200000 || (word & 0xff800000) == 0x92000000) {
        effects->clobbered = REGISTER(rd); /* add, sub and and that can write sp */
    } else if ((word & 0x1c000000) == 0x10000000 || (word & 0xfff00000) == 0xd5300000 ||
               ((word & 0x0e000000) == 0x0a000000 && (word & 0x1fe00000) != 0x1a400000)) {
        clobber(effects, rd); /* other integer arithmetic but ccmp, and mrs */
    }
}
