#include "locate/listing.h"

#include "util/bytes.h"

#include <inttypes.h>
#include <rtldsig.h>

enum {
    WORD = 4
};

static void add_data(GArray *lines, const uint8_t *bytes, uint64_t vaddr, size_t size, bool varies)
{
    for (size_t offset = 0; offset < size; offset += WORD) {
        Line line = {{vaddr + offset, bytes + offset, .length = MIN(WORD, size - offset)},
                     .is_data = true};
        memset(line.instruction.varying, varies ? 0xff : 0, WORD);
        g_array_append_val(lines, line);
    }
}

/* Sets *length to that of the code, and says whether every path through it came to an end. */
static bool read_code(const Code *code, const uint8_t *bytes, size_t size, uint64_t vaddr,
                      GArray *lines, size_t *length)
{
    uint64_t furthest_target = 0;
    bool in_last_delay_slot = false;
    decoder_restart(code->decoder);
    for (*length = 0; *length < size;) {
        Line line = {0};
        const Instruction *instruction = &line.instruction;
        if (!decoder_decode(code->decoder, bytes + *length, size - *length, vaddr + *length,
                            &line.instruction))
            return false;
        g_array_append_val(lines, line);
        *length += instruction->length;
        if (instruction->flow == FLOW_JUMP && instruction->target - vaddr < size)
            furthest_target = MAX(furthest_target, instruction->target - vaddr);
        bool ends = in_last_delay_slot ||
                    (instruction_ends_path(instruction) && !instruction->has_delay_slot);
        if (ends && furthest_target < *length)
            return true;
        in_last_delay_slot = instruction_ends_path(instruction) && instruction->has_delay_slot;
    }
    return false;
}

/* Marks the bits that a relocation fills as varying: a whole word, if the decoder found none. */
static void mark_relocation(GArray *lines, uint64_t vaddr)
{
    for (guint i = 0; i < lines->len; i++) {
        Instruction *instruction = &g_array_index(lines, Line, i).instruction;
        uint64_t offset = vaddr - instruction->address;
        if (offset >= instruction->length)
            continue;
        size_t span = MIN(WORD, instruction->length - offset);
        if (bytes_read(instruction->varying + offset, span, true) == 0)
            memset(instruction->varying + offset, 0xff, span);
        instruction->has_target = false;
    }
}

static void mark_relocations(const ElfFile *file, GArray *lines)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header, patched;
        if (!gelf_getshdr(section, &header) ||
            (header.sh_type != SHT_REL && header.sh_type != SHT_RELA) ||
            !gelf_getshdr(elf_getscn(file->elf, header.sh_info), &patched))
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        GElf_Rel rel;
        GElf_Rela rela;
        for (int i = 0; header.sh_type == SHT_REL && gelf_getrel(data, i, &rel); i++)
            mark_relocation(lines, patched.sh_offset + rel.r_offset);
        for (int i = 0; header.sh_type == SHT_RELA && gelf_getrela(data, i, &rela); i++)
            mark_relocation(lines, patched.sh_offset + rela.r_offset);
    }
}

/* How many bytes of literals, each read by some line, follow one another from `vaddr`. */
static uint64_t literals_size(const GArray *lines, uint64_t vaddr, uint64_t available)
{
    uint64_t size = 0;
    for (guint i = 0; i < lines->len && size + WORD <= available;) {
        const Instruction *instruction = listing_at(lines, i++);
        if (instruction->reads_literal && instruction->target == vaddr + size) {
            size += WORD;
            i = 0;
        }
    }
    return size;
}

static bool read_lines(const Code *code, uint64_t vaddr, uint64_t size, GArray *lines,
                       GError **error)
{
    ElfFile *file = code->file;
    size_t available, length;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, error);
    if (!bytes)
        return false;
    available = MIN(available, RTLDSIG_MAX_SPAN);
    if (size > available)
        return fail(error,
                    "%s: %" PRIu64 " bytes at 0x%" PRIx64
                    " pass the end of the code, or the limit of %d",
                    file->path, size, vaddr, RTLDSIG_MAX_SPAN);
    if (size)
        available = size;
    bool ended = read_code(code, bytes, available, vaddr, lines, &length);
    if (!ended && !size)
        return fail(error, "%s: cannot follow the code at 0x%" PRIx64 " to its end", file->path,
                    vaddr);
    uint64_t trailer = code_trailer_size(code, (Range){vaddr, length});
    uint64_t rest = size      ? size - length
                    : trailer ? MIN(trailer, available - length)
                              : literals_size(lines, vaddr + length, available - length);
    /* Literals are offsets to other things, so they vary. */
    add_data(lines, bytes + length, vaddr + length, rest, !trailer);
    if (file->header.e_type == ET_REL)
        mark_relocations(file, lines);
    return true;
}

GArray *listing_read(const Code *code, uint64_t vaddr, uint64_t size, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    return read_lines(code, vaddr, size, lines, error) ? g_steal_pointer(&lines) : NULL;
}

uint64_t listing_size(const GArray *lines)
{
    const Instruction *last = listing_at(lines, lines->len - 1);
    return last->address + last->length - listing_at(lines, 0)->address;
}

char *listing_text(const Code *code, const Line *line, AddressNamer *namer, void *user)
{
    return line->is_data ? g_strdup("(data)")
                         : decoder_text(code->decoder, &line->instruction, namer, user);
}

char *listing_whole_text(const Code *code, const GArray *lines)
{
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *text = listing_text(code, &g_array_index(lines, Line, i), NULL, NULL);
        g_string_append_c(g_string_append(all, text), '\n');
    }
    return g_string_free(all, FALSE);
}
