/* 32- and 64-bit x86, through Zydis. */
#include "arch/backend.h"
#include "arch/effects.h"

#include <Zydis/Zydis.h>

enum {
    RSP = 4,
    RBP = 5,
    LEGACY_REGISTERS = 8
};

typedef struct {
    Decoder base;
    ZydisDecoder zydis;
    ZydisFormatter formatter;
    int64_t word_size; /* of a push */
    unsigned pointer_bits;
    /* The instruction that was decoded last, since its operands are often wanted next. */
    const uint8_t *last_bytes;
    ZydisDecoderContext last_context;
    ZydisDecodedInstruction last;
} X86Decoder;

typedef struct {
    ZydisDecodedInstruction info;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} Decoded;

static Flow flow_of(const ZydisDecodedInstruction *info)
{
    bool direct = info->raw.imm[0].is_relative;
    switch (info->meta.category) {
    case ZYDIS_CATEGORY_CALL:
        return direct ? FLOW_CALL : FLOW_INDIRECT_CALL;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return direct ? FLOW_JUMP : FLOW_INDIRECT_JUMP;
    case ZYDIS_CATEGORY_COND_BR:
        return FLOW_JUMP;
    case ZYDIS_CATEGORY_RET:
        return FLOW_RETURN;
    default:
        return FLOW_NEXT;
    }
}

/* Assemblers also pad 32-bit code with `lea 0(%esi),%esi` and `mov %esi,%esi`. */
static bool is_padding(const ZydisDecodedInstruction *info)
{
    if (info->mnemonic == ZYDIS_MNEMONIC_NOP || info->mnemonic == ZYDIS_MNEMONIC_INT3)
        return true;
    if (info->machine_mode == ZYDIS_MACHINE_MODE_LONG_64 || info->raw.disp.value != 0)
        return false;
    bool has_sib = info->attributes & ZYDIS_ATTRIB_HAS_SIB;
    bool same = info->raw.modrm.reg == (has_sib ? info->raw.sib.base : info->raw.modrm.rm);
    if (info->mnemonic == ZYDIS_MNEMONIC_LEA)
        return same && (!has_sib || info->raw.sib.index == RSP);
    return same && info->mnemonic == ZYDIS_MNEMONIC_MOV && info->raw.modrm.mod == 3 &&
           !info->raw.imm[0].size;
}

static void mark_varying(Instruction *instruction, unsigned offset, unsigned bits, uint64_t target)
{
    memset(instruction->varying + offset, 0xff, bits / 8);
    instruction->has_target = true;
    instruction->target = target;
}

static bool decode(Decoder *decoder, size_t size, Instruction *instruction)
{
    X86Decoder *x86 = (X86Decoder *)decoder;
    x86->last_bytes = NULL;
    if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(&x86->zydis, &x86->last_context,
                                                  instruction->bytes, size, &x86->last)))
        return false;
    x86->last_bytes = instruction->bytes;
    ZydisDecodedInstruction info = x86->last;
    instruction->length = info.length;
    instruction->flow = flow_of(&info);
    instruction->conditional = info.meta.category == ZYDIS_CATEGORY_COND_BR;
    instruction->pops_arguments = instruction->flow == FLOW_RETURN && info.raw.imm[0].size;
    instruction->is_padding = is_padding(&info);

    uint64_t next = instruction->address + info.length;
    uint64_t address_mask = x86->word_size == 8 ? UINT64_MAX : UINT32_MAX;
    if (info.raw.imm[0].is_relative) {
        mark_varying(instruction, info.raw.imm[0].offset, info.raw.imm[0].size,
                     (next + info.raw.imm[0].value.u) & address_mask);
    } else if (info.attributes & ZYDIS_ATTRIB_IS_RELATIVE) {
        mark_varying(instruction, info.raw.disp.offset, info.raw.disp.size,
                     next + (uint64_t)info.raw.disp.value);
    } else if (x86->word_size == 4 && info.raw.disp.size == 32 && !is_padding(&info) &&
               !(info.attributes & ZYDIS_ATTRIB_HAS_SIB && info.raw.sib.base == RSP)) {
        /* With no pc-relative addressing, a wide displacement is from the GOT, or absolute. */
        memset(instruction->varying + info.raw.disp.offset, 0xff, 4);
    }
    return true;
}

static bool decode_operands(const X86Decoder *x86, const Instruction *instruction, Decoded *decoded)
{
    if (instruction->bytes == x86->last_bytes) {
        decoded->info = x86->last;
        return ZYAN_SUCCESS(ZydisDecoderDecodeOperands(&x86->zydis, &x86->last_context, &x86->last,
                                                       decoded->operands, ZYDIS_MAX_OPERAND_COUNT));
    }
    return ZYAN_SUCCESS(ZydisDecoderDecodeFull(&x86->zydis, instruction->bytes, instruction->length,
                                               &decoded->info, decoded->operands));
}

static char *text(Decoder *decoder, const Instruction *instruction)
{
    const X86Decoder *x86 = (X86Decoder *)decoder;
    Decoded decoded;
    char buffer[256];
    if (!decode_operands(x86, instruction, &decoded) ||
        ZYAN_FAILED(ZydisFormatterFormatInstruction(
            &x86->formatter, &decoded.info, decoded.operands, decoded.info.operand_count_visible,
            buffer, sizeof buffer, instruction->address, NULL)))
        return NULL;
    /* Zydis leaves out the star that AT&T syntax has on an indirect branch. */
    GString *shown = g_string_new(buffer);
    const char *operand = strrchr(buffer, ' ');
    if (operand && !strchr(buffer, '*') &&
        (instruction->flow == FLOW_INDIRECT_JUMP || instruction->flow == FLOW_INDIRECT_CALL))
        g_string_insert_c(shown, operand + 1 - buffer, '*');
    return g_string_free(shown, FALSE);
}

/* The number of an integer register of any width, or -1. */
static int register_number(ZydisRegister reg)
{
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg);
    return ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64 ? ZydisRegisterGetId(whole) : -1;
}

/* The place that an operand names. Unknown if it is too narrow to hold a pointer. */
static Place place_of(const X86Decoder *x86, const ZydisDecodedOperand *operand)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER && operand->size >= x86->pointer_bits &&
        register_number(operand->reg.value) >= 0)
        return place_register((unsigned)register_number(operand->reg.value));
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->mem.index == ZYDIS_REGISTER_NONE &&
        register_number(operand->mem.base) >= 0)
        return place_memory((unsigned)register_number(operand->mem.base), operand->mem.disp.value);
    return (Place){0};
}

/* pusha and popa. The latter skips the stack pointer's word. */
static void add_all_registers(bool is_push, int64_t word, Effects *effects)
{
    int64_t size = LEGACY_REGISTERS * word;
    effects_move(effects, place_register(RSP), place_register(RSP), is_push ? -size : size);
    for (unsigned reg = 0; reg < LEGACY_REGISTERS; reg++)
        if (is_push || reg != RSP)
            effects_access(effects, is_push, place_register(reg),
                           place_memory(RSP, (is_push ? 0 : size) - (reg + 1) * word), true);
}

static void add_moves(const X86Decoder *x86, const Decoded *decoded, Effects *effects)
{
    int64_t word = x86->word_size;
    const ZydisDecodedOperand *operands = decoded->operands;
    size_t count = decoded->info.operand_count_visible;
    Place first = count > 0 ? place_of(x86, &operands[0]) : (Place){0};
    Place second = count > 1 ? place_of(x86, &operands[1]) : (Place){0};
    Place sp = place_register(RSP), top = place_memory(RSP, 0);
    bool has_immediate = decoded->info.raw.imm[0].size;
    int64_t immediate = decoded->info.raw.imm[0].value.s;
    switch (decoded->info.mnemonic) {
    case ZYDIS_MNEMONIC_XCHG:
        effects_move(effects, second, first, 0);
        G_GNUC_FALLTHROUGH;
    case ZYDIS_MNEMONIC_MOV:
        effects_move(effects, first, second, 0);
        break;
    case ZYDIS_MNEMONIC_LEA:
        effects_move(effects, first, (Place){.known = second.known, .reg = second.reg},
                     second.offset);
        break;
    case ZYDIS_MNEMONIC_SUB:
        immediate = -immediate;
        G_GNUC_FALLTHROUGH;
    case ZYDIS_MNEMONIC_ADD:
        effects_move(effects, first, has_immediate ? first : (Place){0}, immediate);
        break;
    case ZYDIS_MNEMONIC_PUSH:
        effects_move(effects, place_memory(RSP, -word), first, 0);
        effects_move(effects, sp, sp, -word);
        break;
    case ZYDIS_MNEMONIC_POP:
        /* An address that is based on the stack pointer is worked out after the pop. */
        if (first.in_memory && first.reg == RSP)
            first = place_memory(RSP, first.offset + word);
        effects_move(effects, sp, sp, word);
        effects_move(effects, first, top, 0);
        break;
    case ZYDIS_MNEMONIC_LEAVE:
        effects_move(effects, sp, place_register(RBP), word);
        effects_move(effects, place_register(RBP), place_memory(RBP, 0), 0);
        break;
    case ZYDIS_MNEMONIC_PUSHFD:
    case ZYDIS_MNEMONIC_PUSHFQ:
        effects_move(effects, sp, sp, -word);
        break;
    case ZYDIS_MNEMONIC_POPFD:
    case ZYDIS_MNEMONIC_POPFQ:
        effects_move(effects, sp, sp, word);
        break;
    case ZYDIS_MNEMONIC_PUSHAD:
    case ZYDIS_MNEMONIC_POPAD:
        add_all_registers(decoded->info.mnemonic == ZYDIS_MNEMONIC_PUSHAD, word, effects);
        break;
    case ZYDIS_MNEMONIC_CALL: /* a call of the next instruction reads the pc, and never returns */
        effects_move(effects, sp, sp, has_immediate && !immediate ? -word : 0);
        break;
    case ZYDIS_MNEMONIC_JMP:
        effects->destination = first;
        break;
    case ZYDIS_MNEMONIC_RET:
        effects->destination = top;
        effects_move(effects, sp, sp, word + immediate);
        break;
    default:
        if (first.in_memory && operands[0].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
            effects_move(effects, first, (Place){0}, 0);
    }
}

static void find_effects(Decoder *decoder, const Instruction *instruction, Effects *effects)
{
    const X86Decoder *x86 = (X86Decoder *)decoder;
    Decoded decoded;
    if (instruction->is_padding || !decode_operands(x86, instruction, &decoded))
        return;
    for (size_t i = 0; i < decoded.info.operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded.operands[i];
        int number =
            operand->type == ZYDIS_OPERAND_TYPE_REGISTER ? register_number(operand->reg.value) : -1;
        if (number >= 0 && operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
            effects->clobbered |= REGISTER(number);
    }
    add_moves(x86, &decoded, effects);
}

static Decoder *create(const Architecture *architecture, bool long_mode)
{
    X86Decoder *x86 = g_new0(X86Decoder, 1);
    x86->base = (Decoder){.decode = decode, .text = text, .effects = find_effects};
    x86->word_size = long_mode ? 8 : 4;
    x86->pointer_bits = 8 * architecture->pointer_size;
    ZydisDecoderInit(&x86->zydis,
                     long_mode ? ZYDIS_MACHINE_MODE_LONG_64 : ZYDIS_MACHINE_MODE_LEGACY_32,
                     long_mode ? ZYDIS_STACK_WIDTH_64 : ZYDIS_STACK_WIDTH_32);
    ZydisFormatterInit(&x86->formatter, ZYDIS_FORMATTER_STYLE_ATT);
    static const ZydisFormatterProperty switched_off[] = {
        ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
        ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_FORMATTER_PROP_IMM_PADDING};
    for (size_t i = 0; i < G_N_ELEMENTS(switched_off); i++)
        ZydisFormatterSetProperty(&x86->formatter, switched_off[i], 0);
    return &x86->base;
}

Decoder *x86_32_decoder_new(const Architecture *architecture)
{
    return create(architecture, false);
}

Decoder *x86_64_decoder_new(const Architecture *architecture)
{
    return create(architecture, true);
}
