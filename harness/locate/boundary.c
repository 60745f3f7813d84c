/*
 * Behaviour alone does not fix where a trampoline starts: the code works just as well if entered at
 * a no-op before it, or after a harmless first instruction. So we get a few possible starts, and
 * choose one here.
 *
 * The linker puts the true start into each GOT, so some word of the file usually holds it. If none
 * does, we take the earliest start that the preceding code cannot run into, and skip any padding.
 */
#include "locate/boundary.h"

#include "locate/addresses.h"
#include "object/dynamic.h"
#include "util/bytes.h"

enum {
    WORD = 4,
    LONGEST_INSTRUCTION = 15,
    USUAL_ALIGNMENT = 16,
    SHORTEST_GAP = 32,
    LONGEST_DEAD_CODE = 16
};

/* Whether an instruction in `area` ends at `vaddr` and passes `test`. If so, it is in `found`. */
static bool follows(const Code *code, Range area, uint64_t vaddr,
                    bool (*test)(const Code *, const Instruction *), Instruction *found)
{
    unsigned step = code->architecture->instructions->alignment;
    for (unsigned length = step; length <= MIN(LONGEST_INSTRUCTION, vaddr - area.vaddr);
         length += step)
        if (code_decode(code, vaddr - length, found) && found->length == length &&
            test(code, found))
            return true;
    return false;
}

static bool has_delay_slot(const Code *code G_GNUC_UNUSED, const Instruction *instruction)
{
    return instruction->has_delay_slot;
}

/*
 * A routine cannot start with a predicated instruction, since no flags are set on entry. On ARM,
 * most literals and Thumb code decode as predicated, so this rules those out too.
 */
static bool is_predicated(const Code *code, const Instruction *instruction)
{
    return decoder_effects(code->decoder, instruction).is_predicated;
}

static bool ends_function(const Code *code, const Instruction *instruction)
{
    return instruction_ends_path(instruction) || is_predicated(code, instruction);
}

static bool is_zero(const uint8_t *bytes, size_t size)
{
    return bytes && size <= sizeof(uint64_t) && bytes_read(bytes, size, true) == 0;
}

static bool is_filler(const Code *code G_GNUC_UNUSED, const Instruction *instruction)
{
    return instruction->is_padding || is_zero(instruction->bytes, instruction->length);
}

bool boundary_is_gap(const Code *code, uint64_t vaddr)
{
    Instruction instruction;
    uint64_t length = 0;
    while (length < SHORTEST_GAP && code_decode(code, vaddr + length, &instruction) &&
           is_filler(code, &instruction))
        length += instruction.length;
    return length >= SHORTEST_GAP;
}

bool boundary_can_start(const Code *code, Range area, uint64_t vaddr)
{
    Instruction instruction;
    return code_decode(code, vaddr, &instruction) && !is_predicated(code, &instruction) &&
           !follows(code, area, vaddr, has_delay_slot, &instruction);
}

/* The word before `vaddr`, or NULL at the start of the area. */
static const uint8_t *word_before(const Code *code, Range area, uint64_t vaddr)
{
    size_t available = 0;
    const uint8_t *bytes = vaddr - area.vaddr < WORD
                               ? NULL
                               : elf_file_bytes(code->file, vaddr - WORD, &available, NULL);
    return available < WORD ? NULL : bytes;
}

static bool is_after_an_end(const Code *code, Range area, uint64_t vaddr)
{
    Instruction last;
    if (follows(code, area, vaddr - WORD, has_delay_slot, &last) && vaddr - area.vaddr >= WORD)
        return instruction_ends_path(&last);
    return vaddr == area.vaddr || is_zero(word_before(code, area, vaddr), WORD) ||
           follows(code, area, vaddr, ends_function, &last);
}

/*
 * Whether the no-ops from `start` to `end` are padding that aligns `end`. They are not if the last
 * could be the routine's landing pad, which is a no-op in some builds.
 */
static bool is_alignment(const Code *code, Range area, uint64_t start, uint64_t end)
{
    const LandingPad *pad = code->architecture->landing_pad;
    const uint8_t *last = word_before(code, area, end);
    if (pad && last && (bytes_read(last, WORD, false) & pad->mask) == pad->value)
        return false;
    return end % USUAL_ALIGNMENT == 0 || (end % 8 == 0 && end - start < 8);
}

static bool skip_padding(const Code *code, Range area, uint64_t first, uint64_t last,
                         uint64_t *start)
{
    Instruction instruction;
    unsigned count = 0;
    for (*start = first;
         *start < last && code_decode(code, *start, &instruction) && is_filler(code, &instruction);
         *start += instruction.length)
        count++;
    if (!count || is_alignment(code, area, first, *start))
        return true;
    /* A single no-op on an aligned address is the routine's own. */
    *start = first;
    return count == 1 && first % USUAL_ALIGNMENT == 0;
}

static bool choose_by_layout(const Code *code, Range area, const GArray *starts, uint64_t *start)
{
    guint index = starts->len;
    while (index > 0 && !is_after_an_end(code, area, addresses_at(starts, index - 1)))
        index--;
    if (index == 0)
        return false;
    bool is_sure =
        skip_padding(code, area, addresses_at(starts, index - 1), addresses_at(starts, 0), start);
    /*
     * If padding lies between *start and a later start, what is at *start may be data. Take the
     * later start then, but be sure of it only if it is aligned and the padding is zeros.
     */
    for (guint i = 0; i < index && addresses_at(starts, i) > *start; i++) {
        uint64_t later = addresses_at(starts, i);
        Instruction next;
        bool is_aligned_code = later % USUAL_ALIGNMENT == 0 && code_decode(code, later, &next) &&
                               !is_filler(code, &next);
        bool follows_zeros = is_zero(word_before(code, area, later), WORD) &&
                             is_zero(word_before(code, area, later - WORD), WORD);
        if (follows_zeros || (is_aligned_code && follows(code, area, later, is_filler, &next))) {
            *start = later;
            return follows_zeros && is_aligned_code;
        }
    }
    return is_sure && addresses_hold(starts, *start);
}

static void add_references(ElfFile *file, Range table, Range wanted, GArray *found)
{
    size_t size, step = file->word_size;
    const uint8_t *bytes = elf_file_bytes(file, table.vaddr, &size, NULL);
    for (size_t at = -table.vaddr % step; bytes && at + step <= MIN(size, table.size); at += step) {
        uint64_t word = bytes_read(bytes + at, step, file->big_endian);
        word -= range_holds(wanted, word) ? 0 : file->bias; /* relocated, in a process */
        if (range_holds(wanted, word) && !addresses_hold(found, word))
            g_array_append_val(found, word);
    }
}

/*
 * The distinct addresses in the range that data, a relocation or a dynamic symbol holds. Code and
 * constants are left out, since they have many numbers that only look like addresses.
 */
static GArray *find_references(ElfFile *file, Range wanted)
{
    GArray *found = addresses_new();
    for (size_t i = 0; i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            add_references(file, (Range){segment->p_vaddr, segment->p_filesz}, wanted, found);
    }
    uint64_t table, size, strings;
    if (dynamic_vaddr(file, DT_RELA, &table) && dynamic_value(file, DT_RELASZ, &size))
        add_references(file, (Range){table, size}, wanted, found);
    /* No tag gives the size of the symbol table, but its strings follow it. */
    if (dynamic_vaddr(file, DT_SYMTAB, &table) && dynamic_vaddr(file, DT_STRTAB, &strings) &&
        table < strings)
        add_references(file, (Range){table, strings - table}, wanted, found);
    return found;
}

bool boundary_choose_start(const Code *code, Range area, const GArray *starts, uint64_t *start)
{
    uint64_t last = addresses_at(starts, 0);
    uint64_t first = addresses_at(starts, starts->len - 1);
    /*
     * Look a little before the first start too. If the file points there, the routine may begin
     * with an instruction that we cannot follow, and then none of `starts` is right.
     */
    uint64_t lowest = first - MIN(2 * WORD, first - area.vaddr);
    g_autoptr(GArray) references = find_references(code->file, (Range){lowest, last - lowest + 1});
    unsigned referenced = 0;
    for (guint i = 0; i < starts->len; i++)
        if (addresses_hold(references, addresses_at(starts, i)) && referenced++ == 0)
            *start = addresses_at(starts, i);
    /*
     * If the file points at several starts, *start is the highest. Trust it only if the code before
     * it has ended, which shows that the lower ones belong to something else.
     */
    if (referenced)
        return referenced == 1 || is_after_an_end(code, area, *start);
    return !references->len && choose_by_layout(code, area, starts, start);
}

/* A path has ended just before `vaddr`. Whether a branch leads there, or a little further on. */
static bool is_resumed(const GArray *lines, uint64_t vaddr)
{
    for (guint i = 0; i < lines->len; i++) {
        const Instruction *branch = listing_at(lines, i);
        if (branch->flow == FLOW_JUMP && branch->target - vaddr <= LONGEST_DEAD_CODE)
            return true;
    }
    return false;
}

bool boundary_is_one_routine(const Candidate *routine)
{
    const GArray *lines = routine->lines;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        const Instruction *instruction = &line->instruction;
        if (instruction->flow == FLOW_RETURN && !line->is_exit &&
            routine->kind != RTLDSIG_KIND_PROFILE)
            return false;
        if (instruction->flow == FLOW_JUMP && !range_holds(routine->range, instruction->target))
            return false;
        guint next = i + 1 + instruction->has_delay_slot;
        if (instruction_ends_path(instruction) && next < lines->len &&
            !g_array_index(lines, Line, next).is_data &&
            !is_resumed(lines, listing_at(lines, next)->address))
            return false;
    }
    return true;
}
