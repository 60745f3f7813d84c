#include "locate/code.h"

Code *code_new(ElfFile *file, const char *arch)
{
    const Architecture *architecture = architecture_find(arch);
    if (!architecture)
        return NULL;
    Code *code = g_new(Code, 1);
    *code = (Code){file, architecture, decoder_new(arch)};
    return code;
}

void code_free(Code *code)
{
    decoder_free(code->decoder);
    g_free(code);
}

bool code_decode(const Code *code, uint64_t vaddr, Instruction *instruction)
{
    size_t size;
    const uint8_t *bytes = elf_file_bytes(code->file, vaddr, &size, NULL);
    return bytes && decoder_decode(code->decoder, bytes, size, vaddr, instruction);
}

uint64_t code_trailer_size(const Code *code, Range range)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(code->file, range.vaddr, &available, NULL);
    if (!code->architecture->trailer_size || !bytes || available < range.size)
        return 0;
    return code->architecture->trailer_size(bytes + range.size, available - range.size, range.size,
                                            code->file->big_endian);
}

/*
 * How many bytes of padding the record starts with. No-ops count as padding only if they end on an
 * aligned address; otherwise they are the routine's own.
 */
static uint64_t leading_padding(const Code *code, const UnwindRecord *record)
{
    enum {
        ALIGNMENT = 16
    };
    uint64_t to_alignment = -record->start % ALIGNMENT, length = 0;
    if (!code->architecture->instructions->records_start_on_padding || to_alignment >= record->size)
        return 0;
    Instruction instruction;
    while (length < to_alignment && code_decode(code, record->start + length, &instruction) &&
           instruction.is_padding)
        length += instruction.length;
    return length == to_alignment ? length : 0;
}

Range code_record_range(const Code *code, const UnwindRecord *record)
{
    uint64_t padding = leading_padding(code, record);
    Range range = {record->start + padding, record->size - padding};
    range.size += code_trailer_size(code, range);
    return range;
}
