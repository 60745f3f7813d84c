/* Decodes by a machine's table of encodings, with text from Capstone if it knows the machine. */
#include "arch/backend.h"
#include "arch/encoding.h"
#include "util/bytes.h"

typedef struct {
    Decoder base;
    const Architecture *architecture;
    csh capstone; /* opened on first use: the profiler never needs it */
    cs_insn *scratch;
    uint64_t after_link; /* the address that follows the last SETS_LINK instruction */
} TableDecoder;

static const cs_insn *disassemble(TableDecoder *table, const Instruction *instruction, size_t size)
{
    const Architecture *architecture = table->architecture;
    if (!table->capstone && architecture->capstone.is_known &&
        cs_open(architecture->capstone.arch,
                architecture->capstone.mode |
                    (unsigned)(architecture->order == ORDER_BIG ? CS_MODE_BIG_ENDIAN : 0),
                &table->capstone) == CS_ERR_OK)
        table->scratch = cs_malloc(table->capstone);
    const uint8_t *bytes = instruction->bytes;
    uint64_t address = instruction->address;
    if (!table->scratch ||
        !cs_disasm_iter(table->capstone, &bytes, &size, &address, table->scratch))
        return NULL;
    return table->scratch;
}

static uint64_t register_bit(uint64_t word, unsigned lowest)
{
    return REGISTER(word >> lowest & 31);
}

static void apply(TableDecoder *table, const Encoding *encoding, uint64_t word,
                  Instruction *instruction)
{
    instruction->flow = encoding->flow;
    instruction->conditional = encoding->flags & CONDITIONAL;
    instruction->has_delay_slot = encoding->flags & DELAYED;
    instruction->is_padding = encoding->flags & NO_OP;
    instruction->reads_literal = encoding->flags & FORWARD;
    if (encoding->flags & SETS_LINK)
        table->after_link = instruction->address + instruction->length;
    if (encoding->flow == FLOW_INDIRECT_JUMP && table->after_link &&
        instruction->address == table->after_link)
        instruction->flow = FLOW_INDIRECT_CALL;
    if (encoding->flags & HIGH_HALF)
        table->base.placed_registers |= register_bit(word, encoding->result_bit);

    uint64_t displacement = 0, varying = encoding->also_varying;
    unsigned width = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(encoding->displacement); i++) {
        BitField field = encoding->displacement[i];
        uint64_t ones = (UINT64_C(1) << field.width) - 1;
        displacement = displacement << field.width | (word >> field.lowest & ones);
        varying |= ones << field.lowest;
        width += field.width;
    }
    for (size_t i = 0; i < encoding->length; i++)
        instruction->varying[architecture_byte_position(table->architecture, encoding->length, i)] =
            (uint8_t)(varying >> 8 * i);
    uint64_t origin = instruction->address & (encoding->flags & WORD_ALIGNED ? ~3ULL : ~0ULL);
    instruction->has_target = encoding->scale;
    if (!(encoding->flags & FORWARD))
        displacement = bits_sign_extend(displacement, width);
    instruction->target = origin + encoding->bias + encoding->scale * displacement;
}

static unsigned measure(TableDecoder *table, const Instruction *instruction, size_t size)
{
    if (!table->architecture->instructions->length)
        return 4;
    uint8_t head[4] = {0};
    memcpy(head, instruction->bytes, MIN(size, sizeof head));
    unsigned length = table->architecture->instructions->length(head);
    const cs_insn *decoded = length ? NULL : disassemble(table, instruction, size);
    return decoded ? decoded->size : length;
}

static bool decode(Decoder *decoder, size_t size, Instruction *instruction)
{
    TableDecoder *table = (TableDecoder *)decoder;
    const Architecture *architecture = table->architecture;
    instruction->length = measure(table, instruction, size);
    if (!instruction->length || instruction->length > MIN(size, INSTRUCTION_MAX_LENGTH))
        return false;
    uint64_t placed = decoder->placed_registers | architecture->global_pointers;
    uint64_t word = 0;
    unsigned word_length = 0;
    for (const Encoding *encoding = architecture->instructions->encodings; encoding->length;
         encoding++) {
        if (encoding->length > instruction->length)
            continue;
        if (encoding->length != word_length) {
            word_length = encoding->length;
            word = architecture_read_word(architecture, instruction->bytes, word_length);
        }
        if ((word & encoding->mask) != encoding->value ||
            (encoding->flags & LOW_HALF && !(placed & register_bit(word, encoding->base_bit))))
            continue;
        apply(table, encoding, word, instruction);
        break;
    }
    return true;
}

static char *text(Decoder *decoder, const Instruction *instruction)
{
    const cs_insn *decoded = disassemble((TableDecoder *)decoder, instruction, instruction->length);
    return decoded ? g_strstrip(g_strjoin(" ", decoded->mnemonic, decoded->op_str, NULL)) : NULL;
}

static void find_effects(Decoder *decoder, const Instruction *instruction, Effects *effects)
{
    const Architecture *architecture = ((TableDecoder *)decoder)->architecture;
    if (!architecture->instructions->effects) {
        effects->clobbered = UINT64_MAX;
        return;
    }
    InstructionWord word = {
        architecture_read_word(architecture, instruction->bytes, instruction->length),
        instruction->length, architecture->pointer_size};
    architecture->instructions->effects(word, effects);
}

static void release(Decoder *decoder)
{
    TableDecoder *table = (TableDecoder *)decoder;
    if (table->scratch)
        cs_free(table->scratch, 1);
    if (table->capstone)
        cs_close(&table->capstone);
}

Decoder *table_decoder_new(const Architecture *architecture)
{
    TableDecoder *table = g_new0(TableDecoder, 1);
    table->base = (Decoder){decode, text, find_effects, release, 0};
    table->architecture = architecture;
    return &table->base;
}
