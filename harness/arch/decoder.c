#include "arch/backend.h"

Decoder *decoder_new(const char *arch)
{
    const Architecture *architecture = architecture_find(arch);
    if (!architecture)
        return NULL;
    const InstructionSet *set = architecture->instructions;
    return set->new_decoder ? set->new_decoder(architecture) : table_decoder_new(architecture);
}

void decoder_free(Decoder *decoder)
{
    if (decoder->release)
        decoder->release(decoder);
    g_free(decoder);
}

void decoder_restart(Decoder *decoder)
{
    decoder->placed_registers = 0;
}

bool decoder_decode(Decoder *decoder, const uint8_t *bytes, size_t size, uint64_t address,
                    Instruction *instruction)
{
    *instruction = (Instruction){.address = address, .bytes = bytes};
    return size > 0 && decoder->decode(decoder, size, instruction);
}

char *decoder_text(Decoder *decoder, const Instruction *instruction, AddressNamer *namer,
                   void *user)
{
    g_autofree char *text = decoder->text(decoder, instruction);
    g_autofree char *name =
        namer && instruction->has_target ? namer(user, instruction->target) : NULL;
    const char *shown = text ? text : "?";
    return name ? g_strdup_printf("%s <%s>", shown, name) : g_strdup(shown);
}

Effects decoder_effects(Decoder *decoder, const Instruction *instruction)
{
    Effects effects = {0};
    decoder->effects(decoder, instruction, &effects);
    return effects;
}
