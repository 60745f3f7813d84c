#include "analysis/startup/relocations.h"

#include "object/dynamic.h"

static const struct {
    unsigned machine, relative, slot, copy;
} machines[] = {{EM_X86_64, R_X86_64_RELATIVE, R_X86_64_JUMP_SLOT, R_X86_64_COPY},
                {EM_386, R_386_RELATIVE, R_386_JMP_SLOT, R_386_COPY},
                {EM_AARCH64, R_AARCH64_RELATIVE, R_AARCH64_JUMP_SLOT, R_AARCH64_COPY},
                {EM_ARM, R_ARM_RELATIVE, R_ARM_JUMP_SLOT, R_ARM_COPY},
                {EM_PPC, R_PPC_RELATIVE, R_PPC_JMP_SLOT, R_PPC_COPY},
                {EM_PPC64, R_PPC64_RELATIVE, R_PPC64_JMP_SLOT, R_PPC64_COPY},
                {EM_RISCV, R_RISCV_RELATIVE, R_RISCV_JUMP_SLOT, R_RISCV_COPY}};

static uint64_t value_of(ElfFile *file, uint64_t tag)
{
    uint64_t value;
    return dynamic_value(file, tag, &value) ? value : 0;
}

static Stretch table_of(ElfFile *file, uint64_t tag, uint64_t size_tag)
{
    Stretch table = stretch_of_tag(file, tag);
    table.size = MIN(table.size, value_of(file, size_tag));
    return table;
}

Relocations relocations_open(ElfFile *file)
{
    bool has_addends = value_of(file, DT_RELASZ) || value_of(file, DT_PLTREL) == DT_RELA;
    Stretch plain =
        has_addends ? table_of(file, DT_RELA, DT_RELASZ) : table_of(file, DT_REL, DT_RELSZ);
    Stretch plt = table_of(file, DT_JMPREL, DT_PLTRELSZ);
    /* On some machines the plain table's size takes in the PLT's. */
    if (plt.size && plt.size <= plain.size && plain.bytes + (plain.size - plt.size) == plt.bytes)
        plain.size -= plt.size;
    Relocations all = {file, {plain, plt}, .entry_size = (has_addends ? 3 : 2) * file->word_size};
    all.leading =
        MIN(value_of(file, has_addends ? DT_RELACOUNT : DT_RELCOUNT), plain.size / all.entry_size);
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        if (machines[i].machine != file->header.e_machine)
            continue;
        all.relative_type = machines[i].relative;
        all.slot_type = machines[i].slot;
        all.copy_type = machines[i].copy;
    }
    return all;
}

void relocations_skip_leading(Relocations *all)
{
    if (!all->leading)
        return;
    all->tables[0].bytes += all->leading * all->entry_size;
    all->tables[0].size -= all->leading * all->entry_size;
}

bool relocations_next(Relocations *all, Relocation *relocation)
{
    Stretch *table = &all->tables[all->tables[0].size < all->entry_size];
    if (table->size < all->entry_size)
        return false;
    size_t word = all->file->word_size;
    uint64_t info = stretch_number(all->file, *table, word, word);
    uint64_t type = word == 8 ? ELF64_R_TYPE(info) : ELF32_R_TYPE(info);
    *relocation = (Relocation){type == all->relative_type ? RELOCATION_RELATIVE
                               : type == all->slot_type   ? RELOCATION_SLOT
                               : type == all->copy_type   ? RELOCATION_COPY
                                                          : RELOCATION_OTHER,
                               stretch_number(all->file, *table, 0, word),
                               word == 8 ? ELF64_R_SYM(info) : ELF32_R_SYM(info)};
    *table = (Stretch){table->bytes + all->entry_size, table->size - all->entry_size};
    return true;
}

/* A word is an address, or with its low bit set a bitmap, which is read up to its highest bit. */
static void add_packed_word(Effort *effort, uint64_t word)
{
    uint64_t bits = word & 1 ? word >> 1 : 1, count = (uint64_t)__builtin_popcountll(bits);
    effort->steps[word & 1 ? STEP_PACKED_BITMAP : STEP_PACKED_ADDRESS]++;
    effort->steps[STEP_PACKED] += count;
    effort->steps[STEP_PACKED_GAP] += bits ? 64 - (uint64_t)__builtin_clzll(bits) - count : 0;
}

Effort relocations_packed(ElfFile *file)
{
    Stretch table = table_of(file, DT_RELR, DT_RELRSZ);
    Effort effort = {0};
    for (size_t at = 0; at + file->word_size <= table.size; at += file->word_size)
        add_packed_word(&effort, stretch_number(file, table, at, file->word_size));
    return effort;
}

Effort relocations_if_packed(ElfFile *file)
{
    Relocations all = relocations_open(file);
    Effort effort = {0};
    uint64_t word = file->word_size, span = 8 * word - 1, base = 0, bitmap = 0;
    Relocation next;
    for (uint64_t i = 0; i < all.leading && relocations_next(&all, &next); i++) {
        if (bitmap && (next.vaddr - base) / word >= span) {
            add_packed_word(&effort, bitmap << 1 | 1);
            bitmap = 0;
            base += span * word;
        }
        if (i && (next.vaddr - base) / word < span) {
            bitmap |= UINT64_C(1) << (next.vaddr - base) / word;
        } else {
            add_packed_word(&effort, 0);
            base = next.vaddr + word;
        }
    }
    if (bitmap)
        add_packed_word(&effort, bitmap << 1 | 1);
    return effort;
}
