#include "object/dynamic.h"

#include "util/bytes.h"

/* Only the first of a run with one tag is kept: a program may need thousands of libraries. */
static GArray *read_entries(ElfFile *file)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(GElf_Dyn));
    const GElf_Phdr *dynamic = elf_file_segment(file, PT_DYNAMIC);
    uint64_t previous = DT_NULL, tag, value;
    for (uint64_t at = 0; dynamic && at < dynamic->p_filesz; at += 2 * file->word_size) {
        if (!elf_file_word(file, dynamic->p_vaddr + at, &tag) || tag == DT_NULL ||
            !elf_file_word(file, dynamic->p_vaddr + at + file->word_size, &value))
            break;
        if (tag != previous)
            g_array_append_val(entries, ((GElf_Dyn){(GElf_Sxword)tag, {value}}));
        previous = tag;
    }
    return entries;
}

bool dynamic_value(ElfFile *file, uint64_t tag, uint64_t *value)
{
    if (!file->dynamic_entries)
        file->dynamic_entries = read_entries(file);
    for (guint i = 0; i < file->dynamic_entries->len; i++) {
        const GElf_Dyn *entry = &g_array_index(file->dynamic_entries, GElf_Dyn, i);
        if ((uint64_t)entry->d_tag == tag) {
            *value = entry->d_un.d_val;
            return true;
        }
    }
    return false;
}

bool dynamic_vaddr(ElfFile *file, uint64_t tag, uint64_t *vaddr)
{
    if (!dynamic_value(file, tag, vaddr))
        return false;
    if (*vaddr >= file->bias && elf_file_segment_at(file, *vaddr - file->bias))
        *vaddr -= file->bias;
    return true;
}

static bool has_flag(ElfFile *file, uint64_t tag, uint64_t flag)
{
    uint64_t flags;
    return dynamic_value(file, tag, &flags) && flags & flag;
}

static const char *string_at(ElfFile *file, uint64_t vaddr)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, NULL);
    return bytes && memchr(bytes, 0, available) ? (const char *)bytes : NULL;
}

const char *dynamic_interpreter(ElfFile *file)
{
    const GElf_Phdr *segment = elf_file_segment(file, PT_INTERP);
    return segment ? string_at(file, segment->p_vaddr) : NULL;
}

bool dynamic_mentions(ElfFile *file, const char *name)
{
    uint64_t table, size;
    size_t available;
    if (!dynamic_vaddr(file, DT_STRTAB, &table) || !dynamic_value(file, DT_STRSZ, &size))
        return false;
    const uint8_t *strings = elf_file_bytes(file, table, &available, NULL);
    return strings && memmem(strings, MIN(size, available), name, strlen(name) + 1);
}

/* A linker can be run, and tells debuggers what it has loaded; or it calls itself ld.so. */
static bool shows_sign_of_linker(ElfFile *file)
{
    static const char *const names[] = {"_r_debug", "_dl_debug_state", "_rtld_global"};
    for (size_t i = 0; file->header.e_entry && i < G_N_ELEMENTS(names); i++)
        if (dynamic_mentions(file, names[i]))
            return true;
    uint64_t strings, offset;
    const char *soname =
        dynamic_vaddr(file, DT_STRTAB, &strings) && dynamic_value(file, DT_SONAME, &offset)
            ? string_at(file, strings + offset)
            : NULL;
    return soname && g_regex_match_simple("^ld(64)?(-.*)?\\.so", soname, G_REGEX_RAW, 0);
}

Role dynamic_role(ElfFile *file)
{
    uint64_t ignored;
    bool executable = file->header.e_type == ET_EXEC || has_flag(file, DT_FLAGS_1, DF_1_PIE);
    /* Some libraries, libc among them, name an interpreter so that they can be run. */
    if (elf_file_segment(file, PT_INTERP))
        return executable || dynamic_value(file, DT_DEBUG, &ignored) ? ROLE_PROGRAM : ROLE_LIBRARY;
    if (executable)
        return ROLE_STATIC_PROGRAM;
    if (dynamic_value(file, DT_NEEDED, &ignored))
        return ROLE_LIBRARY;
    if (dynamic_mentions(file, "__dls3") || dynamic_mentions(file, "_dlstart"))
        return ROLE_MUSL;
    /* The compiler's start files bring that name in, and a linker is built without them. */
    if (dynamic_mentions(file, "__cxa_finalize"))
        return ROLE_LIBRARY;
    return file->is_interpreter || shows_sign_of_linker(file) ? ROLE_LINKER : ROLE_LONE_OBJECT;
}

bool dynamic_binds_now(ElfFile *file)
{
    uint64_t ignored;
    return has_flag(file, DT_FLAGS, DF_BIND_NOW) || has_flag(file, DT_FLAGS_1, DF_1_NOW) ||
           dynamic_value(file, DT_BIND_NOW, &ignored);
}

static bool plt_relocation_word(ElfFile *file, uint64_t index, size_t which, uint64_t *word)
{
    uint64_t table, type, size;
    if (!dynamic_vaddr(file, DT_JMPREL, &table) || !dynamic_value(file, DT_PLTREL, &type) ||
        !dynamic_value(file, DT_PLTRELSZ, &size))
        return false;
    size_t entry_size = (type == DT_RELA ? 3 : 2) * file->word_size;
    return index < size / entry_size &&
           elf_file_word(file, table + index * entry_size + which * file->word_size, word);
}

bool dynamic_plt_slot(ElfFile *file, uint64_t index, uint64_t *slot)
{
    return plt_relocation_word(file, index, 0, slot);
}

const char *dynamic_plt_symbol(ElfFile *file, uint64_t index)
{
    uint64_t info, symbols, strings;
    if (!plt_relocation_word(file, index, 1, &info) || !dynamic_vaddr(file, DT_SYMTAB, &symbols) ||
        !dynamic_vaddr(file, DT_STRTAB, &strings))
        return NULL;
    uint64_t offset = file->word_size == 8 ? ELF64_R_SYM(info) * sizeof(Elf64_Sym)
                                           : ELF32_R_SYM(info) * sizeof(Elf32_Sym);
    size_t available;
    const uint8_t *symbol = elf_file_bytes(file, symbols + offset, &available, NULL);
    if (!symbol || available < sizeof(Elf32_Word))
        return NULL;
    return string_at(file, strings + bytes_read(symbol, sizeof(Elf32_Word), file->big_endian));
}
