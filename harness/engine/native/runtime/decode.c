#include "engine/native/runtime/decode.h"

#include <Zydis/Zydis.h>

/* rol $3, %rdi; rol $13, %rdi; rol $61, %rdi; rol $51, %rdi; xchg %rbx, %rbx */
static const uint8_t request[LONGEST_INSTRUCTION] = {0x48, 0xc1, 0xc7, 0x03, 0x48, 0xc1, 0xc7,
                                                     0x0d, 0x48, 0xc1, 0xc7, 0x3d, 0x48, 0xc1,
                                                     0xc7, 0x33, 0x48, 0x87, 0xdb};

static Kind kind_of(const ZydisDecodedInstruction *decoded)
{
    bool is_direct = decoded->raw.imm[0].is_relative;
    switch (decoded->mnemonic) {
    case ZYDIS_MNEMONIC_JMP:
        return is_direct ? KIND_JUMP : KIND_INDIRECT_JUMP;
    case ZYDIS_MNEMONIC_CALL:
        return is_direct ? KIND_CALL : KIND_INDIRECT_CALL;
    case ZYDIS_MNEMONIC_RET:
        return KIND_RETURN;
    case ZYDIS_MNEMONIC_XBEGIN:
        return KIND_XBEGIN;
    case ZYDIS_MNEMONIC_SYSCALL:
        return KIND_SYSCALL;
    case ZYDIS_MNEMONIC_CPUID:
        return KIND_CPUID;
    case ZYDIS_MNEMONIC_XGETBV:
        return KIND_XGETBV;
    default:
        break;
    }
    if (is_direct)
        return (decoded->opcode & 0xf0) == 0xe0 ? KIND_LOOP : KIND_BRANCH;
    if (decoded->meta.category == ZYDIS_CATEGORY_XSAVE ||
        decoded->meta.category == ZYDIS_CATEGORY_XSAVEOPT)
        return KIND_XSAVE;
    bool repeats = decoded->attributes &
                   (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
    return repeats && decoded->meta.category == ZYDIS_CATEGORY_STRINGOP ? KIND_REPEAT : KIND_PLAIN;
}

/* Whatever its operands are, it sets all six status flags, or leaves them undefined. */
static bool overwrites_flags(ZydisMnemonic mnemonic)
{
    switch (mnemonic) {
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_NEG:
    case ZYDIS_MNEMONIC_XADD:
    case ZYDIS_MNEMONIC_CMPXCHG:
    case ZYDIS_MNEMONIC_POPCNT:
    case ZYDIS_MNEMONIC_COMISD:
    case ZYDIS_MNEMONIC_COMISS:
    case ZYDIS_MNEMONIC_UCOMISD:
    case ZYDIS_MNEMONIC_UCOMISS:
    case ZYDIS_MNEMONIC_VCOMISD:
    case ZYDIS_MNEMONIC_VCOMISS:
    case ZYDIS_MNEMONIC_VUCOMISD:
    case ZYDIS_MNEMONIC_VUCOMISS:
        return true;
    default:
        return false;
    }
}

static bool runs_in_place(const ZydisDecodedInstruction *decoded, Kind kind)
{
    enum {
        MOV_TO_SEGMENT = 0x8e,
        POP_GS = 0xa9
    };
    switch (decoded->mnemonic) {
    case ZYDIS_MNEMONIC_RDGSBASE:
    case ZYDIS_MNEMONIC_WRGSBASE:
    case ZYDIS_MNEMONIC_LGS:
    case ZYDIS_MNEMONIC_POPF:
    case ZYDIS_MNEMONIC_POPFQ:
    case ZYDIS_MNEMONIC_IRET:
    case ZYDIS_MNEMONIC_IRETD:
    case ZYDIS_MNEMONIC_IRETQ:
        return true;
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_POP:
        if (decoded->opcode == MOV_TO_SEGMENT || decoded->opcode == POP_GS)
            return true;
        break;
    default:
        break;
    }
    bool is_branch = kind >= KIND_JUMP && kind <= KIND_RETURN;
    bool is_narrow = decoded->attributes & ZYDIS_ATTRIB_HAS_OPERANDSIZE && !decoded->raw.rex.W;
    /* No processor that runs this has Knights Corner's encoding, and APX gives its bits a new use.
     */
    return decoded->attributes & (ZYDIS_ATTRIB_HAS_SEGMENT_GS | ZYDIS_ATTRIB_HAS_MVEX) ||
           decoded->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR || (is_branch && is_narrow);
}

static void describe_prefix(X86Instruction *instruction, const ZydisDecodedInstruction *decoded)
{
    const ZydisDecodedInstructionRaw *raw = &decoded->raw;
    ZydisInstructionAttributes has = decoded->attributes;
    instruction->extension_at = UINT8_MAX;
    if (has & ZYDIS_ATTRIB_HAS_REX) {
        instruction->extension_at = raw->rex.offset;
        instruction->extension_mask = 3;
        instruction->rex_xb = instruction->bytes[raw->rex.offset] & 3;
    }
    if (!(has & (ZYDIS_ATTRIB_HAS_VEX | ZYDIS_ATTRIB_HAS_XOP | ZYDIS_ATTRIB_HAS_EVEX)))
        return;
    /* These come straight after the legacy prefixes, and hold their bits inverted. */
    const uint8_t *prefix = instruction->bytes + raw->prefix_count;
    bool is_short = prefix[0] == 0xc5;
    instruction->vvvv = (uint8_t)~prefix[is_short ? 1 : 2] >> 3 & 15;
    instruction->extension_at = is_short ? UINT8_MAX : raw->prefix_count + 1;
    instruction->extension_mask = instruction->extension_none = 0x60;
}

static void describe(X86Instruction *instruction, const ZydisDecodedInstruction *decoded)
{
    const ZydisDecodedInstructionRaw *raw = &decoded->raw;
    uint64_t end = instruction->address + decoded->length;
    instruction->kind = kind_of(decoded);
    instruction->length = decoded->length;
    instruction->opcode = decoded->opcode;
    instruction->runs_in_place = runs_in_place(decoded, instruction->kind);
    instruction->overwrites_flags = overwrites_flags(decoded->mnemonic);
    instruction->reads_clock =
        decoded->mnemonic == ZYDIS_MNEMONIC_RDTSC || decoded->mnemonic == ZYDIS_MNEMONIC_RDTSCP;
    instruction->reads_noise =
        decoded->mnemonic == ZYDIS_MNEMONIC_RDRAND || decoded->mnemonic == ZYDIS_MNEMONIC_RDSEED;
    instruction->has_short_address = decoded->address_width == 32;
    instruction->uses_fs = decoded->attributes & ZYDIS_ATTRIB_HAS_SEGMENT_FS;
    instruction->repeats_while_zero =
        (int8_t)(instruction->kind != KIND_REPEAT || (decoded->opcode & 0xf6) != 0xa6
                     ? -1
                     : !!(decoded->attributes & ZYDIS_ATTRIB_HAS_REPE));
    if (raw->imm[0].is_relative || instruction->kind == KIND_RETURN)
        instruction->target = (raw->imm[0].is_relative ? end : 0) + raw->imm[0].value.u;
    if (!(decoded->attributes & ZYDIS_ATTRIB_HAS_MODRM))
        return;
    instruction->modrm_at = raw->modrm.offset;
    instruction->modrm = instruction->bytes[raw->modrm.offset];
    instruction->is_rip_relative = (instruction->modrm & 0xc7) == 5 && raw->disp.size == 32;
    instruction->is_lea = decoded->mnemonic == ZYDIS_MNEMONIC_LEA && decoded->operand_width == 64 &&
                          !instruction->has_short_address;
    if (instruction->is_rip_relative)
        instruction->target = end + (uint64_t)raw->disp.value;
    describe_prefix(instruction, decoded);
}

X86Instruction decode_instruction(uint64_t address, const uint8_t *bytes, size_t size)
{
    static ZydisDecoder decoder;
    static bool is_ready;
    if (!is_ready)
        is_ready = ZYAN_SUCCESS(
            ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64));
    X86Instruction instruction = {
        .address = address,
        .bytes = bytes,
    };
    ZydisDecodedInstruction decoded;
    if (size >= sizeof request && bytes[2] == request[2] &&
        __builtin_memcmp(bytes, request, sizeof request) == 0) {
        instruction.kind = KIND_REQUEST;
        instruction.length = sizeof request;
    } else if (size &&
               ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&decoder, NULL, bytes, size, &decoded))) {
        describe(&instruction, &decoded);
    } else {
        instruction.runs_in_place = true;
        instruction.length =
            size < ZYDIS_MAX_INSTRUCTION_LENGTH ? (uint8_t)size : ZYDIS_MAX_INSTRUCTION_LENGTH;
    }
    return instruction;
}
