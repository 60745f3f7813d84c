/* The native engine's copies of instructions, read back by Zydis. None is run, so any processor
 * will do. */
#include "engine/native/runtime/copy.h"
#include "suite.h"

#include <Zydis/Zydis.h>
#include <glib.h>

typedef struct {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} Decoded;

static bool decode(const uint8_t *bytes, Decoded *decoded)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    return ZYAN_SUCCESS(
        ZydisDecoderDecodeFull(&decoder, bytes, 15, &decoded->instruction, decoded->operands));
}

static ZydisRegister widest(ZydisRegister reg)
{
    return ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg);
}

static bool has_same_vectors(const ZydisDecodedInstructionAvx *a,
                             const ZydisDecodedInstructionAvx *b)
{
    return a->vector_length == b->vector_length && a->mask.mode == b->mask.mode &&
           a->mask.reg == b->mask.reg && a->broadcast.mode == b->broadcast.mode &&
           a->rounding.mode == b->rounding.mode && a->has_sae == b->has_sae;
}

static bool means_the_same(const Decoded *original, const uint8_t *copy, Borrowing borrowing,
                           uint64_t target)
{
    Decoded found;
    const uint8_t *at = borrowing.at ? borrowing.at : copy;
    ZydisRegister borrowed =
        borrowing.at ? ZYDIS_REGISTER_RAX + borrowing.borrowed : ZYDIS_REGISTER_MAX_VALUE;
    if (!decode(at, &found) || found.instruction.mnemonic != original->instruction.mnemonic ||
        found.instruction.operand_count != original->instruction.operand_count ||
        !has_same_vectors(&found.instruction.avx, &original->instruction.avx))
        return false;
    for (unsigned i = 0; i < found.instruction.operand_count; i++) {
        const ZydisDecodedOperand *old = &original->operands[i], *now = &found.operands[i];
        uint64_t address = 0;
        if (old->type != now->type || old->size != now->size ||
            (old->type == ZYDIS_OPERAND_TYPE_REGISTER &&
             (old->reg.value != now->reg.value || widest(now->reg.value) == borrowed)) ||
            (old->type == ZYDIS_OPERAND_TYPE_IMMEDIATE && old->imm.value.u != now->imm.value.u))
            return false;
        if (old->type != ZYDIS_OPERAND_TYPE_MEMORY || old->mem.base != ZYDIS_REGISTER_RIP)
            continue;
        if (borrowing.at && widest(now->mem.base) == borrowed && !now->mem.index &&
            !now->mem.disp.value)
            memcpy(&address, at - sizeof address, sizeof address); /* of the movabs before it */
        else
            ZydisCalcAbsoluteAddress(&found.instruction, now, (uintptr_t)at, &address);
        if (address != target)
            return false;
    }
    return true;
}

/* Random bytes after each kind of prefix, with a %rip-relative operand where one may be. */
START_TEST(every_encoding_keeps_its_operand)
{
    static const struct {
        uint8_t first;
        size_t modrm_at;
    } kinds[] = {{0x62, 5}, {0xc4, 4}, {0xc5, 3}, {0x8f, 4}, {0x0f, 2}, {0x4b, 2}, {0x66, 2}};
    static uint8_t copy[64];
    const uint64_t homes[] = {(uintptr_t)copy + 4096, 0x400000,
                              (uintptr_t)copy ^ UINT64_C(1) << 40};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    unsigned tried = 0;
    for (unsigned round = 0; round < 400000; round++) {
        _Alignas(4) uint8_t bytes[16];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)g_rand_int(random);
        bytes[0] = kinds[_i].first;
        bytes[kinds[_i].modrm_at] = (bytes[kinds[_i].modrm_at] & 0x38) | 5;
        if (round % 2 &&
            kinds[_i].modrm_at >= 4) { /* a likelier opcode map, and no second source */
            bytes[1] = (uint8_t)((bytes[1] & 0xf0) | (kinds[_i].first == 0x8f ? 8 : 0) |
                                 (round / 2 % 3 + 1));
            bytes[2] |= round % 4 == 1 ? 0x78 : 0;
        }
        Decoded original;
        X86Instruction instruction = decode_instruction(homes[round % 3], bytes, sizeof bytes);
        if (instruction.kind != KIND_PLAIN || instruction.runs_in_place ||
            !instruction.is_rip_relative || instruction.is_lea || instruction.has_short_address ||
            !decode(bytes, &original))
            continue;
        Borrowing borrowing = copy_instruction(&(Emitter){copy}, &instruction, false);
        if (!means_the_same(&original, copy, borrowing, instruction.target))
            ck_abort_msg("round %u: %08x %08x, %s", round, GUINT32_FROM_BE(*(uint32_t *)bytes),
                         GUINT32_FROM_BE(((uint32_t *)bytes)[1]),
                         ZydisMnemonicGetString(original.instruction.mnemonic));
        tried++;
    }
    ck_assert_uint_gt(tried, 200);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_keeps_its_operand, 0, 7);
}
