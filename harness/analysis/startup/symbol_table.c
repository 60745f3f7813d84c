#include "analysis/startup/symbol_table.h"

#include "object/dynamic.h"
#include "util/bytes.h"

enum {
    VERSION_INDEX = 0x7fff,
    VERSION_HIDDEN = 0x8000,
    GNU_HASH_HEADER = 16
};

Stretch stretch_of_tag(ElfFile *file, uint64_t tag)
{
    Stretch stretch = {NULL, 0};
    uint64_t vaddr;
    if (dynamic_vaddr(file, tag, &vaddr))
        stretch.bytes = elf_file_bytes(file, vaddr, &stretch.size, NULL);
    return stretch.bytes ? stretch : (Stretch){NULL, 0};
}

uint64_t stretch_number(const ElfFile *file, Stretch stretch, uint64_t offset, size_t size)
{
    return bytes_hold(stretch.size, offset, size)
               ? bytes_read(stretch.bytes + offset, size, file->big_endian)
               : 0;
}

/* The structures of versions are the same in both classes. */
#define FIELD(stretch, at, Type, field)                                                            \
    stretch_number(table->file, stretch, (at) + offsetof(Type, field), sizeof((Type *)0)->field)

static void set_version(SymbolTable *table, uint64_t index, uint64_t hash)
{
    index &= VERSION_INDEX;
    g_array_set_size(table->versions, MAX(table->versions->len, (guint)index + 1));
    g_array_index(table->versions, uint32_t, index) = (uint32_t)hash;
}

static void read_versions(SymbolTable *table)
{
    Stretch defined = stretch_of_tag(table->file, DT_VERDEF);
    for (uint64_t at = 0, next = 1; next && at < defined.size; at += next) {
        if (!(FIELD(defined, at, GElf_Verdef, vd_flags) & VER_FLG_BASE))
            set_version(table, FIELD(defined, at, GElf_Verdef, vd_ndx),
                        FIELD(defined, at, GElf_Verdef, vd_hash));
        next = FIELD(defined, at, GElf_Verdef, vd_next);
    }
    Stretch needed = stretch_of_tag(table->file, DT_VERNEED);
    for (uint64_t at = 0, next = 1; next && at < needed.size; at += next) {
        for (uint64_t step = FIELD(needed, at, GElf_Verneed, vn_aux), aux = at + step;
             step && table->needed_versions < VERSION_INDEX; aux += step) {
            set_version(table, FIELD(needed, aux, GElf_Vernaux, vna_other),
                        FIELD(needed, aux, GElf_Vernaux, vna_hash));
            table->needed_versions++;
            step = FIELD(needed, aux, GElf_Vernaux, vna_next);
        }
        next = FIELD(needed, at, GElf_Verneed, vn_next);
    }
}

SymbolTable symbol_table_open(ElfFile *file)
{
    SymbolTable table = {file,
                         stretch_of_tag(file, DT_SYMTAB),
                         stretch_of_tag(file, DT_STRTAB),
                         stretch_of_tag(file, DT_GNU_HASH),
                         stretch_of_tag(file, DT_HASH),
                         stretch_of_tag(file, DT_VERSYM),
                         .versions = g_array_new(FALSE, TRUE, sizeof(uint32_t))};
    uint64_t size = 0;
    dynamic_value(file, DT_STRSZ, &size);
    table.strings.size = MIN(table.strings.size, size);
    while (table.strings.size && table.strings.bytes[table.strings.size - 1])
        table.strings.size--;
    read_versions(&table);
    return table;
}

void symbol_table_clear(SymbolTable *table)
{
    g_clear_pointer(&table->versions, g_array_unref);
}

const char *symbol_table_string(const SymbolTable *table, uint64_t offset)
{
    return offset < table->strings.size ? (const char *)table->strings.bytes + offset : NULL;
}

#define SYMBOL_FIELD(field)                                                                        \
    (is_64 ? FIELD(table->symbols, index * sizeof(Elf64_Sym), Elf64_Sym, field)                    \
           : FIELD(table->symbols, index * sizeof(Elf32_Sym), Elf32_Sym, field))

DynamicSymbol symbol_table_get(const SymbolTable *table, uint64_t index)
{
    bool is_64 = table->file->word_size == 8;
    uint64_t info = SYMBOL_FIELD(st_info);
    uint64_t version = stretch_number(table->file, table->symbol_versions, 2 * index, 2);
    guint number = version & VERSION_INDEX;
    return (DynamicSymbol){.name = symbol_table_string(table, SYMBOL_FIELD(st_name)),
                           .binding = GELF_ST_BIND(info),
                           .type = GELF_ST_TYPE(info),
                           .visibility = GELF_ST_VISIBILITY(SYMBOL_FIELD(st_other)),
                           .section = (unsigned)SYMBOL_FIELD(st_shndx),
                           .has_value = SYMBOL_FIELD(st_value) != 0,
                           .version = number < table->versions->len
                                          ? g_array_index(table->versions, uint32_t, number)
                                          : 0,
                           .is_old_version = version & VERSION_HIDDEN};
}

Reference symbol_table_refer(const SymbolTable *table, uint64_t index, DynamicSymbol symbol)
{
    return (Reference){table, index, symbol, (uint32_t)elf_gnu_hash(symbol.name),
                       .length = strlen(symbol.name)};
}

static bool matches(const SymbolTable *table, uint64_t index, const Reference *reference,
                    Effort *effort)
{
    DynamicSymbol symbol = symbol_table_get(table, index);
    effort->steps[STEP_CANDIDATE]++;
    if (!symbol.name ||
        (!symbol.has_value && symbol.section != SHN_ABS && symbol.type != STT_TLS) ||
        (symbol.section == SHN_UNDEF && reference->skips_plt_entries))
        return false;
    if (table != reference->table || index != reference->index) {
        if (strcmp(symbol.name, reference->symbol.name) != 0)
            return false;
        effort->steps[STEP_COMPARISON]++;
        effort->steps[STEP_COMPARED_BYTE] += reference->length;
    }
    uint32_t wanted = reference->symbol.version;
    if (wanted && symbol.version != wanted && (symbol.version || symbol.is_old_version))
        return false;
    effort->steps[STEP_VERSION] += wanted && symbol.version;
    effort->steps[STEP_UNIQUE] += symbol.binding == STB_GNU_UNIQUE;
    return symbol.binding != STB_LOCAL;
}

static bool search_gnu_hash(const SymbolTable *table, const Reference *reference, Effort *effort)
{
    const ElfFile *file = table->file;
    Stretch words = table->gnu_hash;
    uint32_t hash = reference->hash, bits = 8 * (uint32_t)file->word_size;
    uint64_t filter_size = stretch_number(file, words, 8, 4);
    uint64_t filter = stretch_number(
        file, words, GNU_HASH_HEADER + (hash / bits & (filter_size - 1)) * file->word_size,
        file->word_size);
    if (!(filter >> hash % bits & 1) ||
        !(filter >> (hash >> stretch_number(file, words, 12, 4) % 32) % bits & 1))
        return false;
    effort->steps[STEP_BUCKET]++;
    uint64_t bucket_count = stretch_number(file, words, 0, 4);
    uint64_t buckets = GNU_HASH_HEADER + filter_size * file->word_size;
    uint64_t index =
        bucket_count ? stretch_number(file, words, buckets + 4 * (hash % bucket_count), 4) : 0;
    uint64_t at = buckets + 4 * (bucket_count + index - stretch_number(file, words, 4, 4));
    for (uint64_t link = 0; index && !(link & 1) && at < words.size; index++, at += 4) {
        link = stretch_number(file, words, at, 4);
        effort->steps[STEP_LINK]++;
        if ((link ^ hash) >> 1 == 0 && matches(table, index, reference, effort))
            return true;
    }
    return false;
}

static bool search_old_hash(const SymbolTable *table, const Reference *reference, Effort *effort)
{
    const ElfFile *file = table->file;
    Stretch words = table->old_hash;
    uint64_t bucket_count = stretch_number(file, words, 0, 4);
    if (!bucket_count)
        return false;
    effort->steps[STEP_BUCKET]++;
    uint64_t slot = 2 + elf_hash(reference->symbol.name) % bucket_count;
    /* A chain that is longer than the table is a loop. */
    for (uint64_t index, left = words.size / 4;
         left-- && (index = stretch_number(file, words, 4 * slot, 4));
         slot = 2 + bucket_count + index)
        if (matches(table, index, reference, effort))
            return true;
    return false;
}

bool symbol_table_defines(const SymbolTable *table, const Reference *reference, Effort *effort)
{
    effort->steps[STEP_OBJECT]++;
    return table->gnu_hash.size ? search_gnu_hash(table, reference, effort)
                                : table->old_hash.size && search_old_hash(table, reference, effort);
}
