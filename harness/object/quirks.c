#include "object/quirks.h"

#include "object/dynamic.h"
#include "util/bytes.h"

#include <fnmatch.h>

/* 0 if it cannot be read. */
static uint32_t word_at(ElfFile *file, uint64_t vaddr)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, NULL);
    return bytes && available >= 4 ? (uint32_t)bytes_read(bytes, 4, file->big_endian) : 0;
}

static uint64_t slot_count(ElfFile *file, size_t relocation_size)
{
    uint64_t size;
    return dynamic_value(file, DT_PLTRELSZ, &size) ? size / relocation_size : 0;
}

static uint64_t first_slot_value(ElfFile *file)
{
    uint64_t slot, value;
    return dynamic_plt_slot(file, 0, &slot) && elf_file_word(file, slot, &value) ? value : 0;
}

/* A slot points at the PLT's head. Its entries differ in length, by reach and by their callers. */
static Span find_arm_plt(ElfFile *file)
{
    enum {
        HEAD = 20,
        PUSH_LR = 0x52de004
    };
    uint64_t start = first_slot_value(file), end = start + HEAD;
    if (!start || (word_at(file, start) & 0x0fffffff) != PUSH_LR)
        return (Span){0};
    for (uint32_t word; (word = word_at(file, end)); end += 4)
        if ((word & 0xfffcf000) != 0xe28cc000 /* add ip, pc or ip */ &&
            word >> 12 != 0xe5bcf /* ldr pc, [ip]! */ && (word & 0xffff) != 0x4778 /* bx pc */)
            break;
    return (Span){start, end - start};
}

static Span find_riscv_plt(ElfFile *file)
{
    enum {
        HEAD = 32,
        ENTRY = 16
    };
    uint64_t start = first_slot_value(file);
    return (Span){start, start ? HEAD + ENTRY * slot_count(file, sizeof(Elf64_Rela)) : 0};
}

/* A slot points into a table of one branch for each slot. The code that they branch to follows. */
static Span find_ppc32_glink(ElfFile *file)
{
    enum {
        BCTR = 0x4e800420,
        MOST_AFTER_TABLE = 160
    };
    uint64_t start = first_slot_value(file), table = 4 * slot_count(file, sizeof(Elf32_Rela));
    for (uint64_t at = table; start && at < table + MOST_AFTER_TABLE; at += 4)
        if (word_at(file, start + at) == BCTR)
            return (Span){start, at + 4};
    return (Span){0};
}

/* Here that code comes first, and the linker fills the slots in. */
static Span find_ppc64_glink(ElfFile *file)
{
    enum {
        TAG_TO_TABLE = 32,
        BRANCH = 18
    };
    uint64_t table;
    if (!dynamic_vaddr(file, DT_PPC64_GLINK, &table))
        return (Span){0};
    table += TAG_TO_TABLE;
    uint32_t first = word_at(file, table);
    uint64_t start = table + bits_sign_extend(first & 0x3fffffc, 26);
    if (first >> 26 != BRANCH || start > table)
        return (Span){0};
    return (Span){start, table - start + 4 * slot_count(file, sizeof(Elf64_Rela))};
}

/* The address that a 31-bit offset at `vaddr` leads to. */
static uint64_t follow_offset(ElfFile *file, uint64_t vaddr)
{
    return (uint32_t)(vaddr + bits_sign_extend(word_at(file, vaddr) & 0x7fffffff, 31));
}

/* After a personality routine come its unwinding steps, whose first byte counts further words. */
static uint64_t find_arm_exception_table(ElfFile *file, uint64_t index_word)
{
    enum {
        CANNOT_UNWIND = 1
    };
    uint32_t word = word_at(file, index_word);
    if (word == CANNOT_UNWIND || word >> 31)
        return 0;
    uint64_t personality = follow_offset(file, index_word);
    if (word_at(file, personality) >> 31) /* a compact model, which has no such table */
        return 0;
    return personality + 8 + 4 * (uint64_t)(word_at(file, personality + 4) >> 24);
}

/* .ARM.exidx has two words for each function, or run of functions that unwind alike. */
static void add_arm_records(ElfFile *file, GArray *records)
{
    const GElf_Phdr *index = elf_file_segment(file, PT_ARM_EXIDX);
    if (!index)
        return;
    uint64_t end = index->p_vaddr + index->p_filesz;
    for (uint64_t at = index->p_vaddr; at + 8 <= end && word_at(file, at); at += 8) {
        uint64_t start = follow_offset(file, at) & ~UINT64_C(1);
        uint64_t next = at + 16 <= end ? follow_offset(file, at + 8) & ~UINT64_C(1) : 0;
        UnwindRecord record = {start, next > start ? next - start : 0,
                               find_arm_exception_table(file, at + 4)};
        g_array_append_val(records, record);
    }
}

#define PPC_SAVERS "_savegpr*", "_restgpr*", "_savefpr_*", "_restfpr_*", "_savevr_*", "_restvr_*"

static const Quirks table[] = {
    {.machine = EM_ARM,
     .mode_bits = 1,
     .stub_names = {"__*_veneer", "_call_via_*", "__*_from_thumb", "__*_from_arm", "__ARMv*Thunk_*",
                    "__ARMV*Thunk_*", "__Thumbv*Thunk_*", "__ThumbV*Thunk_*"},
     .find_plt = find_arm_plt,
     .add_records = add_arm_records,
     .add_call_targets = call_targets_of_arm},
    {.machine = EM_PPC, .stub_names = {PPC_SAVERS}, .find_plt = find_ppc32_glink},
    {.machine = EM_PPC64,
     .stub_names = {PPC_SAVERS, "__plt_*", "__long_branch_*", "__toc_save_*"},
     .find_plt = find_ppc64_glink},
    {.machine = EM_RISCV,
     .stub_names = {"__riscv_save_*", "__riscv_restore_*"},
     .find_plt = find_riscv_plt,
     .add_call_targets = call_targets_of_riscv},
    {.machine = EM_NONE}};

const Quirks *quirks_of(const ElfFile *file)
{
    const Quirks *quirks = table;
    while (quirks->machine != EM_NONE && quirks->machine != file->header.e_machine)
        quirks++;
    return quirks;
}

bool quirks_names_stub(const Quirks *quirks, const char *symbol)
{
    for (const char *const *name = quirks->stub_names; *name && *symbol == '_'; name++)
        if (fnmatch(*name, symbol, 0) == 0)
            return true;
    return false;
}
