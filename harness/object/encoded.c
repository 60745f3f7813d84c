#include "object/encoded.h"

#include "util/bytes.h"

#include <dwarf.h>

Cursor cursor_at(ElfFile *file, uint64_t vaddr)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, NULL);
    return (Cursor){file, bytes, bytes ? bytes + available : NULL, vaddr, .failed = !bytes};
}

static uint64_t read_fixed(Cursor *cursor, size_t size)
{
    if (cursor->failed || (size_t)(cursor->end - cursor->at) < size) {
        cursor->failed = true;
        return 0;
    }
    uint64_t value = bytes_read(cursor->at, size, cursor->file->big_endian);
    cursor->at += size;
    cursor->vaddr += size;
    return value;
}

unsigned cursor_byte(Cursor *cursor)
{
    return (unsigned)read_fixed(cursor, 1);
}

static uint64_t read_leb128(Cursor *cursor, unsigned *width)
{
    uint64_t value = 0;
    for (unsigned byte = 0x80; byte & 0x80 && *width < 63; *width += 7) {
        byte = cursor_byte(cursor);
        value |= (uint64_t)(byte & 0x7f) << *width;
    }
    return value;
}

uint64_t cursor_read(Cursor *cursor, unsigned encoding)
{
    if (encoding == DW_EH_PE_omit)
        return 0;
    uint64_t base = cursor->vaddr, value = 0;
    unsigned format = encoding & 0x07, width = 0;
    if (format == DW_EH_PE_uleb128) {
        value = read_leb128(cursor, &width);
    } else if (format <= DW_EH_PE_udata8) {
        size_t size = format == DW_EH_PE_absptr ? cursor->file->word_size : 1U << (format - 1);
        value = read_fixed(cursor, size);
        width = 8 * (unsigned)size;
    }
    cursor->failed |= !width || (encoding & 0x70) > DW_EH_PE_pcrel;
    if (encoding & DW_EH_PE_signed)
        value = bits_sign_extend(value, width);
    if (value && encoding & DW_EH_PE_pcrel)
        value += base;
    return cursor->failed ? 0 : value;
}
