#include "engine/native/image.h"

#include "engine/native/handover.h"
#include "object/elf_file.h"
#include "util/bytes.h"
#include "util/install.h"

#include <dlfcn.h>

enum {
    PAGE = 4096,
    SECTION_RELR = 19
};

typedef struct {
    ElfFile *file;
    uint64_t base; /* in the image */
    Elf_Data *symbols;
    size_t names; /* their section */
} Part;

enum {
    DECODER,
    RUNTIME, /* last, since it ends in zeros */
    PARTS
};

static bool open_part(Part *part, const char *path, Image *image, GError **error)
{
    GElf_Shdr header;
    Elf_Scn *section = (part->file = elf_file_open(path, error))
                           ? elf_file_section(part->file, ".dynsym", &header)
                           : NULL;
    if (!section)
        return part->file && fail(error, "%s has no dynamic symbols", path);
    part->symbols = elf_getdata(section, NULL);
    part->names = header.sh_link;
    part->base = image->size;
    for (size_t i = 0; i < part->file->segment_count; i++) {
        const GElf_Phdr *segment = &part->file->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        image->file_size = part->base + segment->p_vaddr + segment->p_filesz;
        image->size = (part->base + segment->p_vaddr + segment->p_memsz + PAGE - 1) & -(size_t)PAGE;
    }
    return true;
}

static void copy_segments(const Part *part, Image *image)
{
    for (size_t i = 0; i < part->file->segment_count; i++) {
        const GElf_Phdr *segment = &part->file->segments[i];
        const uint8_t *contents = g_bytes_get_data(part->file->contents, NULL);
        if (segment->p_type == PT_LOAD)
            memcpy(image->bytes + part->base + segment->p_vaddr, contents + segment->p_offset,
                   segment->p_filesz);
    }
}

/* Its offset in the image, or 0. */
static uint64_t find_symbol(const Part *parts, const char *name)
{
    GElf_Sym symbol;
    for (const Part *part = parts; part < parts + PARTS; part++)
        for (int i = 1; gelf_getsym(part->symbols, i, &symbol); i++)
            if (symbol.st_shndx &&
                g_str_equal(elf_strptr(part->file->elf, part->names, symbol.st_name), name))
                return part->base + symbol.st_value;
    return 0;
}

static void set_pointer(Image *image, size_t at, uint64_t target)
{
    memcpy(image->bytes + at, &target, sizeof target);
    g_array_append_val(image->pointers, at);
}

static bool apply_rela(const Part *parts, const Part *part, Elf_Data *data, Image *image,
                       GError **error)
{
    GElf_Rela rela;
    GElf_Sym symbol;
    for (int i = 0; gelf_getrela(data, i, &rela); i++) {
        uint64_t target = part->base;
        if (GELF_R_SYM(rela.r_info) &&
            gelf_getsym(part->symbols, (int)GELF_R_SYM(rela.r_info), &symbol)) {
            const char *name = elf_strptr(part->file->elf, part->names, symbol.st_name);
            target = symbol.st_shndx ? part->base + symbol.st_value : find_symbol(parts, name);
            /* Only Zydis's formatter calls Zycore. */
            if (!target && GELF_ST_BIND(symbol.st_info) != STB_WEAK &&
                !g_str_has_prefix(name, "Zyan"))
                return fail(error, "%s needs %s, which the native engine lacks", part->file->path,
                            name);
        }
        set_pointer(image, part->base + rela.r_offset, target + (uint64_t)rela.r_addend);
    }
    return true;
}

/* An even word is an address. An odd one has a bit for each of the next 63 words. */
static void apply_relr(const Part *part, const Elf_Data *data, Image *image)
{
    size_t next = 0;
    for (size_t i = 0; i + sizeof(uint64_t) <= data->d_size; i += sizeof(uint64_t)) {
        uint64_t word = bytes_read((const uint8_t *)data->d_buf + i, sizeof word, false),
                 bits = word & 1 ? word >> 1 : 1;
        next = word & 1 ? next : part->base + word;
        for (unsigned bit = 0; bit < (word & 1 ? 63 : 1); bit++, next += sizeof word)
            if (bits >> bit & 1)
                set_pointer(image, next,
                            part->base + bytes_read(image->bytes + next, sizeof word, false));
    }
}

static bool link_part(const Part *parts, const Part *part, Image *image, GError **error)
{
    copy_segments(part, image);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         (section = elf_nextscn(part->file->elf, section)) && gelf_getshdr(section, &header);) {
        if (header.sh_type == SECTION_RELR)
            apply_relr(part, elf_rawdata(section, NULL), image);
        else if (header.sh_type == SHT_RELA &&
                 !apply_rela(parts, part, elf_getdata(section, NULL), image, error))
            return false;
    }
    return true;
}

static bool make_image(Image *image, Part *parts, GError **error)
{
    g_autofree char *runtime = install_find_library(PACKAGE, "native-runtime.so");
    Dl_info decoder;
    if (!g_file_test(runtime, G_FILE_TEST_EXISTS) ||
        !dladdr(dlsym(RTLD_DEFAULT, "ZydisDecoderInit"), &decoder))
        return fail(error, "%s or libZydis.so is missing; install rtldsig again", runtime);
    if (!open_part(&parts[DECODER], decoder.dli_fname, image, error) ||
        !open_part(&parts[RUNTIME], runtime, image, error))
        return false;
    image->bytes = g_malloc0(image->size);
    image->pointers = g_array_new(FALSE, FALSE, sizeof(size_t));
    image->entry = find_symbol(parts, ENTRY_SYMBOL);
    image->handover = find_symbol(parts, HANDOVER_SYMBOL);
    return link_part(parts, &parts[DECODER], image, error) &&
           link_part(parts, &parts[RUNTIME], image, error);
}

const Image *image_get(GError **error)
{
    static Image image;
    static GError *failure;
    Part parts[PARTS] = {0};
    if (!image.size && !failure)
        make_image(&image, parts, &failure);
    for (size_t i = 0; i < PARTS; i++)
        g_clear_pointer(&parts[i].file, elf_file_free);
    if (failure)
        (void)fail(error, "%s", failure->message);
    return failure ? NULL : &image;
}

uint8_t *image_relocate(const Image *image, uint64_t address)
{
    uint8_t *copy = g_memdup2(image->bytes, image->file_size);
    for (guint i = 0; i < image->pointers->len; i++) {
        /* Zydis packs its tables, so a pointer need not be aligned. */
        uint8_t *place = copy + g_array_index(image->pointers, size_t, i);
        uint64_t pointer;
        memcpy(&pointer, place, sizeof pointer);
        pointer += address;
        memcpy(place, &pointer, sizeof pointer);
    }
    return copy;
}
