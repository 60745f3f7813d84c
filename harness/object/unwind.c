#include "object/unwind.h"

#include "object/address_sort.h"
#include "object/encoded.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct {
    ElfFile *file;
    Elf_Data data;
    uint64_t vaddr;
    /* From the CIE that was read last. */
    Dwarf_Off cie_offset;
    unsigned address_encoding, table_encoding;
} Frames;

static bool locate_frames(Frames *frames)
{
    ElfFile *file = frames->file;
    const GElf_Phdr *index = elf_file_segment(file, PT_GNU_EH_FRAME);
    GElf_Shdr section = {.sh_size = UINT64_MAX};
    if (index) {
        Cursor cursor = cursor_at(file, index->p_vaddr + 1);
        unsigned encoding = cursor_byte(&cursor);
        cursor_read(&cursor, DW_EH_PE_udata2);
        section.sh_addr = cursor_read(&cursor, encoding);
    } else if (file->header.e_type == ET_REL || !elf_file_section(file, ".eh_frame", &section)) {
        return false;
    }
    size_t available;
    frames->vaddr = section.sh_addr;
    frames->data.d_buf = (void *)elf_file_bytes(file, section.sh_addr, &available, NULL);
    frames->data.d_size = MIN(available, section.sh_size);
    return section.sh_addr && frames->data.d_buf;
}

static int read_entry(Frames *frames, Dwarf_Off offset, Dwarf_Off *next, Dwarf_CFI_Entry *entry)
{
    return dwarf_next_cfi(frames->file->header.e_ident, &frames->data, true, offset, next, entry);
}

static Cursor cursor_within(const Frames *frames, const uint8_t *start, const uint8_t *end)
{
    uint64_t offset = (uint64_t)(start - (const uint8_t *)frames->data.d_buf);
    return (Cursor){frames->file, start, end, frames->vaddr + offset, .failed = start > end};
}

static bool read_cie(Frames *frames, Dwarf_Off offset)
{
    if (offset == frames->cie_offset)
        return true;
    Dwarf_Off next;
    Dwarf_CFI_Entry entry;
    if (read_entry(frames, offset, &next, &entry) != 0 || !dwarf_cfi_cie_p(&entry))
        return false;
    frames->cie_offset = offset;
    frames->address_encoding = DW_EH_PE_absptr;
    frames->table_encoding = DW_EH_PE_omit;
    if (entry.cie.augmentation[0] != 'z')
        return true;
    const uint8_t *data = entry.cie.augmentation_data;
    Cursor cursor = cursor_within(frames, data, data + entry.cie.augmentation_data_size);
    for (const char *letter = entry.cie.augmentation; *letter; letter++) {
        if (*letter == 'R')
            frames->address_encoding = cursor_byte(&cursor);
        else if (*letter == 'L')
            frames->table_encoding = cursor_byte(&cursor);
        else if (*letter == 'P')
            cursor_read(&cursor, cursor_byte(&cursor) & 0x0f);
    }
    return true;
}

static void add_record(const Frames *frames, const Dwarf_FDE *fde, GArray *records)
{
    Cursor cursor = cursor_within(frames, fde->start, fde->end);
    UnwindRecord record = {.start = cursor_read(&cursor, frames->address_encoding)};
    record.size = cursor_read(&cursor, frames->address_encoding & 0x07);
    if (frames->table_encoding != DW_EH_PE_omit && cursor_read(&cursor, DW_EH_PE_uleb128))
        record.exception_table = cursor_read(&cursor, frames->table_encoding);
    if (record.start && record.start + record.size > record.start)
        g_array_append_val(records, record);
}

static GArray *read_records(ElfFile *file)
{
    GArray *records = g_array_new(FALSE, FALSE, sizeof(UnwindRecord));
    Frames frames = {.file = file, .cie_offset = (Dwarf_Off)-1};
    if (!locate_frames(&frames))
        return records;
    Dwarf_CFI_Entry entry;
    for (Dwarf_Off at = 0, next; read_entry(&frames, at, &next, &entry) == 0; at = next)
        if (!dwarf_cfi_cie_p(&entry) && read_cie(&frames, entry.fde.CIE_pointer))
            add_record(&frames, &entry.fde, records);
    address_sort(records);
    return records;
}

GArray *unwind_records(ElfFile *file)
{
    if (!file->unwind_records)
        file->unwind_records = read_records(file);
    return g_array_ref(file->unwind_records);
}

static int compare_vaddr_with_record(const void *key, const void *element)
{
    uint64_t vaddr = *(const uint64_t *)key;
    const UnwindRecord *record = element;
    return vaddr < record->start ? -1 : vaddr - record->start >= record->size;
}

const UnwindRecord *unwind_find(const GArray *records, uint64_t vaddr)
{
    if (!records->len)
        return NULL;
    return bsearch(&vaddr, records->data, records->len, sizeof(UnwindRecord),
                   compare_vaddr_with_record);
}

uint64_t unwind_landing_pad(ElfFile *file, const UnwindRecord *record, uint64_t return_vaddr)
{
    if (!record->exception_table)
        return 0;
    Cursor cursor = cursor_at(file, record->exception_table);
    uint64_t pad_base = cursor_read(&cursor, cursor_byte(&cursor));
    if (cursor_byte(&cursor) != DW_EH_PE_omit)
        cursor_read(&cursor, DW_EH_PE_uleb128); /* where the type table is */
    unsigned encoding = cursor_byte(&cursor);
    uint64_t size = cursor_read(&cursor, DW_EH_PE_uleb128);
    for (uint64_t first = cursor.vaddr; !cursor.failed && cursor.vaddr - first < size;) {
        uint64_t start = record->start + cursor_read(&cursor, encoding);
        uint64_t length = cursor_read(&cursor, encoding);
        uint64_t pad = cursor_read(&cursor, encoding);
        cursor_read(&cursor, DW_EH_PE_uleb128); /* the action */
        if (return_vaddr - 1 - start < length)
            return pad ? (pad_base ? pad_base : record->start) + pad : 0;
    }
    return 0;
}
