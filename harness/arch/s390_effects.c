/* Where IBM Z instructions move integer values. */
#include "arch/effects.h"
#include "util/bytes.h"

/* Both parts of an opcode, wherever in the instruction the second is. */
enum {
    OP_BCR = 0x0700,
    OP_LTR = 0x1200,
    OP_LR = 0x1800,
    OP_LA = 0x4100,
    OP_ST = 0x5000,
    OP_L = 0x5800,
    OP_STM = 0x9000,
    OP_LM = 0x9800,
    OP_AHI = 0xa70a,
    OP_AGHI = 0xa70b,
    OP_LTGR = 0xb902,
    OP_LGR = 0xb904,
    OP_AGFI = 0xc208,
    OP_LG = 0xe304,
    OP_STG = 0xe324,
    OP_LAY = 0xe371,
    OP_LMG = 0xeb04,
    OP_STMG = 0xeb24
};

typedef struct {
    unsigned opcode;
    unsigned first, second; /* registers; the second may be an index, or the last of a range */
    Place memory;           /* base and displacement, without the index */
    int64_t immediate;
} Fields;

static Fields split(InstructionWord instruction)
{
    uint64_t word = instruction.bits << 8 * (6 - instruction.length);
    unsigned major = word >> 40;
    Fields fields = {major << 8, word >> 36 & 15, word >> 32 & 15,
                     place_unless_zero(place_memory(word >> 28 & 15, word >> 16 & 0xfff)),
                     instruction.length == 6 ? (int32_t)word : (int16_t)(word >> 16)};
    if (major == 0xa5 || major == 0xa7 || (major & 0xf1) == 0xc0) {
        fields.opcode |= fields.second;
    } else if (major == 0xb2 || major == 0xb3 || major == 0xb9) {
        fields.opcode |= word >> 32 & 0xff;
        fields.first = word >> 20 & 15;
        fields.second = word >> 16 & 15;
    } else if (major == 0xe3 || major == 0xeb || major == 0xec) {
        fields.opcode |= word & 0xff;
        fields.memory.offset += 4096 * (int64_t)bits_sign_extend(word >> 8 & 0xff, 8);
    }
    return fields;
}

static bool writes_first_register(unsigned opcode)
{
    // clang-format off
    static const uint16_t ranges[][2] = {
        {0x0500, 0x0600}, {0x0d00, 0x0d00}, {0x1000, 0x1400}, {0x1600, 0x1800}, {0x1a00, 0x1f00},
        {0x4100, 0x4100}, {0x4300, 0x4300}, {0x4500, 0x4600}, {0x4800, 0x4800}, {0x4a00, 0x4d00},
        {0x5400, 0x5400}, {0x5600, 0x5800}, {0x5a00, 0x5f00}, {0x8800, 0x8f00}, {0xa500, 0xa50f},
        {0xa705, 0xa70d}, {0xb222, 0xb222}, {0xb24f, 0xb24f}, {0xb252, 0xb252}, {0xb38c, 0xb38c},
        {0xb3cd, 0xb3cd}, {0xb900, 0xb91f}, {0xb926, 0xb927}, {0xb980, 0xb9fd}, {0xc000, 0xc001},
        {0xc005, 0xc00f}, {0xc200, 0xc20b}, {0xc402, 0xc406}, {0xc408, 0xc408}, {0xc40c, 0xc40e},
        {0xe302, 0xe31f}, {0xe354, 0xe354}, {0xe356, 0xe358}, {0xe35a, 0xe35f}, {0xe371, 0xe371},
        {0xe376, 0xe378}, {0xe380, 0xe389}, {0xe390, 0xe391}, {0xe394, 0xe399}, {0xeb0a, 0xeb0d},
        {0xeb1c, 0xeb1d}, {0xebdc, 0xebdf}, {0xec51, 0xec5d}, {0xecd8, 0xecdb}};
    // clang-format on
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        if (opcode >= ranges[i][0] && opcode <= ranges[i][1])
            return true;
    return false;
}

/* The range of registers wraps around from 15 to 0. */
static void add_multiple(Fields fields, bool is_store, int64_t size, bool whole, Effects *effects)
{
    for (unsigned i = 0; i <= ((fields.second - fields.first) & 15); i++) {
        effects_access(effects, is_store, place_register((fields.first + i) & 15), fields.memory,
                       whole);
        fields.memory.offset += size;
    }
}

void s390_effects(InstructionWord instruction, Effects *effects)
{
    Fields fields = split(instruction);
    unsigned opcode = fields.opcode;
    bool is_31_bit = instruction.pointer_size == 4;
    Place first = place_register(fields.first), second = place_register(fields.second);
    Place memory = fields.second ? (Place){0} : fields.memory;
    if (opcode == OP_LGR || opcode == OP_LTGR ||
        (is_31_bit && (opcode == OP_LR || opcode == OP_LTR)))
        effects_move(effects, first, second, 0);
    else if (opcode == OP_AGHI || opcode == OP_AGFI || (is_31_bit && opcode == OP_AHI))
        effects_move(effects, first, first, fields.immediate);
    else if (opcode == OP_LA || opcode == OP_LAY)
        effects_move(effects, first, place_unless_zero(place_register(memory.reg)), memory.offset);
    else if (opcode == OP_LG || opcode == OP_STG)
        effects_access(effects, opcode == OP_STG, first, memory, true);
    else if (opcode == OP_L || opcode == OP_ST)
        effects_access(effects, opcode == OP_ST, first, memory, is_31_bit);
    else if (opcode == OP_LMG || opcode == OP_STMG)
        add_multiple(fields, opcode == OP_STMG, 8, true, effects);
    else if (opcode == OP_LM || opcode == OP_STM)
        add_multiple(fields, opcode == OP_STM, 4, is_31_bit, effects);
    else if (opcode == OP_BCR)
        effects->destination = second;
    else if (writes_first_register(opcode))
        effects->clobbered = REGISTER(fields.first);
}
