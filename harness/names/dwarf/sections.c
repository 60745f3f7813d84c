#include "names/dwarf/sections.h"

#include "names/dwarf/section_cache.h"

#include <libdeflate.h>
#include <zstd.h>

enum {
    COMPRESSED_BY_ZSTD = 2 /* ELFCOMPRESS_ZSTD, which the elf.h of glibc 2.36 lacks */
};

static const char *const names[DEBUG_SECTION_COUNT] = {
    [DEBUG_INFO] = "info",
    [DEBUG_ABBREV] = "abbrev",
    [DEBUG_ARANGES] = "aranges",
    [DEBUG_LINE] = "line",
    [DEBUG_LINE_STR] = "line_str",
    [DEBUG_STR] = "str",
    [DEBUG_STR_OFFSETS] = "str_offsets",
    [DEBUG_ADDR] = "addr",
    [DEBUG_RANGES] = "ranges",
    [DEBUG_RNGLISTS] = "rnglists",
    [DEBUG_CU_INDEX] = "cu_index",
};

static bool is_named(const char *name, DebugSection which, bool is_split)
{
    const char *suffix = is_split && which != DEBUG_CU_INDEX ? ".dwo" : "";
    if (!g_str_has_prefix(name, ".debug_") && !g_str_has_prefix(name, ".zdebug_"))
        return false;
    name = strchr(name, '_') + 1;
    return g_str_has_prefix(name, names[which]) && g_str_equal(name + strlen(names[which]), suffix);
}

/* Of several sections with one name the last is taken: gcc puts units of types before it. */
Sections sections_of(const ElfFile *elf, bool is_split, Findings *findings)
{
    Sections sections = {.elf = elf, .findings = findings};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf->elf, section));) {
        GElf_Shdr header;
        const char *name = elf_file_section_name(elf, section, &header);
        for (DebugSection which = 0; which < DEBUG_SECTION_COUNT; which++)
            if (header.sh_type != SHT_NOBITS && is_named(name, which, is_split))
                sections.unread[which] = section;
    }
    return sections;
}

void sections_clear(Sections *sections)
{
    for (DebugSection which = 0; which < DEBUG_SECTION_COUNT; which++)
        g_bytes_unref(sections->inflated[which]);
}

bool sections_has_dwarf(const ElfFile *elf)
{
    return sections_of(elf, false, NULL).unread[DEBUG_INFO];
}

static ByteStream stream_of(const ElfFile *elf, GBytes *bytes)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    return (ByteStream){data, size ? data + size : data, .big_endian = elf->big_endian};
}

ByteStream sections_raw(const ElfFile *elf, const GElf_Shdr *header)
{
    ByteStream rest = stream_from(stream_of(elf, elf->contents), header->sh_offset);
    return stream_take(&rest, header->sh_size);
}

static bool decompress(uint64_t method, ByteStream packed, void *out, size_t size)
{
    if (method == COMPRESSED_BY_ZSTD)
        return ZSTD_decompress(out, size, packed.at, stream_left(&packed)) == size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool is_done = inflater && libdeflate_zlib_decompress(inflater, packed.at, stream_left(&packed),
                                                          out, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return is_done;
}

/* An old .zdebug section starts with "ZLIB" and its size; any other with an Elf_Chdr. */
static GBytes *inflate_section(Sections *sections, const char *name, ByteStream packed)
{
    const ElfFile *elf = sections->elf;
    uint64_t method = ELFCOMPRESS_ZLIB, size;
    if (g_str_has_prefix(name, ".z")) {
        packed.big_endian = true;
        stream_skip(&packed, 4);
        size = stream_number(&packed, 8);
    } else {
        method = stream_peek(stream_take(&packed, elf->word_size), 0, 4);
        size = stream_number(&packed, elf->word_size);
        stream_skip(&packed, elf->word_size);
    }
    if (method != ELFCOMPRESS_ZLIB && method != COMPRESSED_BY_ZSTD) {
        findings_warn(sections->findings, elf->path,
                      "%s is compressed by method %u, which is neither zlib nor zstd", name,
                      (unsigned)method);
        return NULL;
    }
    g_autofree char *cache = section_cache_path(elf, packed, size);
    GBytes *kept = cache ? section_cache_read(cache, size) : NULL;
    if (kept)
        return kept;
    g_autofree void *out = size <= G_MAXSSIZE ? g_try_malloc(size) : NULL;
    if (out && decompress(method, packed, out, size)) {
        if (cache)
            section_cache_write(cache, out, size);
        return g_bytes_new_take(g_steal_pointer(&out), size);
    }
    findings_warn(sections->findings, elf->path,
                  "the compressed section %s is damaged, or too large for memory", name);
    return NULL;
}

static ByteStream read_section(Sections *sections, Elf_Scn *section, GBytes **inflated)
{
    GElf_Shdr header;
    const char *name = elf_file_section_name(sections->elf, section, &header);
    ByteStream bytes = sections_raw(sections->elf, &header);
    if (bytes.failed)
        findings_warn(sections->findings, sections->elf->path, "%s goes past the end of the file",
                      name);
    if (bytes.failed || !(header.sh_flags & SHF_COMPRESSED || g_str_has_prefix(name, ".z")))
        return bytes;
    *inflated = inflate_section(sections, name, bytes);
    return *inflated ? stream_of(sections->elf, *inflated) : (ByteStream){0};
}

ByteStream sections_get(Sections *sections, DebugSection which)
{
    Elf_Scn *section = g_steal_pointer(&sections->unread[which]);
    if (section)
        sections->bytes[which] = read_section(sections, section, &sections->inflated[which]);
    return sections->bytes[which];
}
