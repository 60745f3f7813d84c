/* PA-RISC. */
#include "arch/encoding.h"

#include <elf.h>

// clang-format off
#define HPPA_LONG {{0, 1}, {16, 5}, {2, 1}, {3, 10}}, 4, 8
#define HPPA_SHORT {{0, 1}, {2, 1}, {3, 10}}, 4, 8
static const Encoding encodings[] = {
    {4, 0xffe0e000, 0xe8000000, FLOW_JUMP, DELAYED, HPPA_LONG},                       /* b,l r0 */
    {4, 0xfc00e000, 0xe8000000, FLOW_CALL, DELAYED, HPPA_LONG},                       /* b,l */
    {4, 0xfffffffd, 0xe840c000, FLOW_RETURN, DELAYED},                                /* bv (rp) */
    {4, 0xfc00fffd, 0xe800c000, FLOW_INDIRECT_JUMP, DELAYED},                         /* bv */
    {4, 0xd0000000, 0x80000000, FLOW_JUMP, CONDITIONAL | DELAYED, HPPA_SHORT},        /* cmpb, addb */
    {4, 0xf0000000, 0xc0000000, FLOW_JUMP, CONDITIONAL | DELAYED, HPPA_SHORT},        /* bb, movb */
    {0}};
// clang-format on

static const InstructionSet instructions = {.encodings = encodings, .alignment = 4};

const Architecture hppa_architectures[] = {
    {"hppa", 4, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2}}, {0}};
