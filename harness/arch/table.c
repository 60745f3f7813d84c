/* Decodes by a machine's table of encodings, with text from Capstone if it knows the machine. */
#include "arch/backend.h"
#include "arch/machines.h"
#include "util/bytes.h"

typedef struct {
    Decoder base;
    const Machine *machine;
    csh capstone; /* opened on first use: the profiler never needs it */
    cs_insn *scratch;
} TableDecoder;

static const cs_insn *disassemble(TableDecoder *table, const Instruction *instruction, size_t size)
{
    const Machine *machine = table->machine;
    if (!table->capstone && machine->has_capstone &&
        cs_open(machine->capstone_arch,
                machine->capstone_mode |
                    (unsigned)(machine->order == ORDER_BIG ? CS_MODE_BIG_ENDIAN : 0),
                &table->capstone) == CS_ERR_OK)
        table->scratch = cs_malloc(table->capstone);
    const uint8_t *bytes = instruction->bytes;
    uint64_t address = instruction->address;
    if (!table->scratch ||
        !cs_disasm_iter(table->capstone, &bytes, &size, &address, table->scratch))
        return NULL;
    return table->scratch;
}

/* Which byte in memory holds byte `index` of a word, counting from the least significant. */
static size_t byte_position(const Machine *machine, size_t length, size_t index)
{
    if (machine->order == ORDER_LITTLE)
        return index;
    return (length - 1 - index) ^ (machine->order == ORDER_HALVES_SWAPPED);
}

static uint64_t read_word(const Machine *machine, const uint8_t *bytes, size_t length)
{
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++)
        word |= (uint64_t)bytes[byte_position(machine, length, i)] << 8 * i;
    return word;
}

static uint32_t register_bit(uint64_t word, unsigned lowest)
{
    return 1U << (word >> lowest & 31);
}

static void apply(TableDecoder *table, const Encoding *encoding, uint64_t word,
                  Instruction *instruction)
{
    instruction->flow = encoding->flow;
    instruction->conditional = encoding->flags & CONDITIONAL;
    instruction->has_delay_slot = encoding->flags & DELAYED;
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
        instruction->varying[byte_position(table->machine, encoding->length, i)] =
            (uint8_t)(varying >> 8 * i);
    uint64_t origin = instruction->address & (encoding->flags & WORD_ALIGNED ? ~3ULL : ~0ULL);
    instruction->has_target = encoding->scale;
    instruction->target =
        origin + encoding->bias + encoding->scale * bits_sign_extend(displacement, width);
}

static unsigned measure(TableDecoder *table, const Instruction *instruction, size_t size)
{
    if (!table->machine->length)
        return 4;
    uint8_t head[4] = {0};
    memcpy(head, instruction->bytes, MIN(size, sizeof head));
    unsigned length = table->machine->length(head);
    const cs_insn *decoded = length ? NULL : disassemble(table, instruction, size);
    return decoded ? decoded->size : length;
}

static bool decode(Decoder *decoder, size_t size, Instruction *instruction)
{
    TableDecoder *table = (TableDecoder *)decoder;
    const Machine *machine = table->machine;
    instruction->length = measure(table, instruction, size);
    if (!instruction->length || instruction->length > MIN(size, INSTRUCTION_MAX_LENGTH))
        return false;
    uint32_t placed = decoder->placed_registers | machine->global_pointers;
    for (const Encoding *encoding = machine->encodings; encoding->length; encoding++) {
        if (encoding->length > instruction->length)
            continue;
        uint64_t word = read_word(machine, instruction->bytes, encoding->length);
        if ((word & encoding->mask) != encoding->value ||
            (encoding->flags & LOW_HALF && !(placed & register_bit(word, encoding->base_bit))))
            continue;
        apply(table, encoding, word, instruction);
        break;
    }
    /* s390 pads with `nopr %r7`. Elsewhere a leading no-op can be a routine's first instruction. */
    instruction->is_padding = g_str_has_prefix(machine->arch, "s390") &&
                              bytes_read(instruction->bytes, 2, true) == 0x0707;
    return true;
}

static char *text(Decoder *decoder, const Instruction *instruction)
{
    const cs_insn *decoded = disassemble((TableDecoder *)decoder, instruction, instruction->length);
    return decoded ? g_strstrip(g_strjoin(" ", decoded->mnemonic, decoded->op_str, NULL)) : NULL;
}

static void find_effects(Decoder *decoder, const Instruction *instruction, Effects *effects)
{
    const Machine *machine = ((TableDecoder *)decoder)->machine;
    if (machine->effects)
        machine->effects((uint32_t)read_word(machine, instruction->bytes, 4), effects);
    else
        effects->clobbered = UINT64_MAX;
}

static void release(Decoder *decoder)
{
    TableDecoder *table = (TableDecoder *)decoder;
    if (table->scratch)
        cs_free(table->scratch, 1);
    if (table->capstone)
        cs_close(&table->capstone);
}

Decoder *table_decoder_new(const char *arch)
{
    const Machine *machine = machine_find(arch);
    if (!machine)
        return NULL;
    TableDecoder *table = g_new0(TableDecoder, 1);
    table->base = (Decoder){decode, text, find_effects, release, 0};
    table->machine = machine;
    return &table->base;
}
