/* ARCv2. */
#include "arch/encoding.h"
#include "util/bytes.h"

#include <elf.h>

// clang-format off
static const Encoding encodings[] = {
    {4, 0xf8030020, 0x08020000, FLOW_CALL, WORD_ALIGNED, {{0, 4}, {6, 10}, {18, 9}}, 4}, /* bl */
    {4, 0xf8030020, 0x08020020, FLOW_CALL, WORD_ALIGNED | DELAYED, {{0, 4}, {6, 10}, {18, 9}}, 4},
    {2, 0xffff, 0x7ee0, FLOW_RETURN},                                                 /* j_s [blink] */
    {2, 0xffff, 0x7fe0, FLOW_RETURN, DELAYED},
    {2, 0xf8ff, 0x7800, FLOW_INDIRECT_JUMP},                                          /* j_s */
    {2, 0xf8ff, 0x7820, FLOW_INDIRECT_JUMP, DELAYED},
    {4, 0xfffff03f, 0x20200000, FLOW_INDIRECT_JUMP},                                  /* j */
    {4, 0xfffff03f, 0x20210000, FLOW_INDIRECT_JUMP, DELAYED},
    {0}};
// clang-format on

static unsigned length(const uint8_t *bytes)
{
    uint64_t word = bytes_read(bytes, 2, false) << 16 | bytes_read(bytes + 2, 2, false);
    uint64_t major = word >> 27;
    if (major >= 8)
        return 2;
    /* Register 62 stands for a constant that follows the instruction. */
    bool constant_b = ((word >> 24 & 7) | (word >> 9 & 0x38)) == 62;
    bool constant_c = (word >> 6 & 63) == 62 && (major == 3 || (major >= 4 && !(word >> 22 & 3)));
    return major >= 2 && (constant_b || constant_c) ? 8 : 4;
}

static const InstructionSet instructions = {
    .encodings = encodings, .length = length, .alignment = 2};

const Architecture arc_architectures[] = {
    {"arc", 4, ORDER_HALVES_SWAPPED, &instructions, .resolver_slot = {DT_PLTGOT, 2}}, {0}};
