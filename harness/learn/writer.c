#include "learn/writer.h"

#include "util/bytes.h"
#include "util/text.h"

#include <inttypes.h>

/* A routine longer than LONG_ROUTINE bytes keeps this many instructions of each part. */
enum {
    LONG_ROUTINE = 256,
    KEEP_HEAD = 12,
    KEEP_TAIL = 4,
    KEEP_AROUND_MARK = 4
};

typedef struct {
    GString *out;
    const Code *code;
    const Candidate *routine;
    Names *names;
    bool has_state_mask;
    bool *kept, *may_have_prefix; /* for each line */
} Writer;

static const Instruction *instruction_at(const Writer *writer, guint index)
{
    return listing_at(writer->routine->lines, index);
}

static bool is_exit(const Writer *writer, guint index)
{
    return g_array_index(writer->routine->lines, Line, index).is_exit;
}

static void append_byte(GString *text, uint8_t value, uint8_t mask)
{
    if (text->len && text->str[text->len - 1] != '[')
        g_string_append_c(text, ' ');
    if (mask == 0)
        g_string_append(text, "??");
    else
        g_string_append_printf(text, mask == 0xff ? "%02x" : "%02x/%02x", value & mask, mask);
}

static void append_line(const Writer *writer, const char *bytes, const char *mark,
                        const char *comment)
{
    text_append_line(writer->out, "    %-26s %-9s  # %s", bytes, mark, comment);
}

static bool is_landing_pad(const LandingPad *pad, ElfFile *file, uint64_t vaddr)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, vaddr, &available, NULL);
    return available >= 4 && (bytes_read(bytes, 4, false) & pad->mask) == pad->value;
}

/* Writes the landing pad as optional bytes. Returns 1 if the routine starts with one, else 0. */
static guint append_landing_pad(const Writer *writer)
{
    const LandingPad *pad = writer->code->architecture->landing_pad;
    if (!pad)
        return 0;
    uint64_t start = writer->routine->range.vaddr;
    bool present = is_landing_pad(pad, writer->code->file, start);
    if (!present && is_landing_pad(pad, writer->code->file, start - 4))
        return 0; /* the pattern would start on its neighbour's last instruction */
    g_autoptr(GString) bytes = g_string_new("[");
    for (unsigned shift = 0; shift < 32; shift += 8)
        append_byte(bytes, (uint8_t)(pad->value >> shift), (uint8_t)(pad->mask >> shift));
    append_line(writer, g_string_append_c(bytes, ']')->str, "", pad->text);
    return present;
}

static const InstructionSet *instruction_set(const Writer *writer)
{
    return writer->code->architecture->instructions;
}

/*
 * Marks the lines that may have x86's bnd prefix. Builds with MPX put it on each exit, and on the
 * branch that chooses among the exits.
 */
static void find_prefix_sites(Writer *writer)
{
    uint8_t prefix = instruction_set(writer)->optional_prefix;
    bool before_exit = false;
    for (guint i = writer->routine->lines->len; prefix && i-- > 0;) {
        const Instruction *instruction = instruction_at(writer, i);
        if (instruction->flow == FLOW_NEXT)
            continue;
        bool direct = instruction->flow == FLOW_JUMP || instruction->flow == FLOW_CALL;
        writer->may_have_prefix[i] = !direct || instruction->bytes[0] == prefix ||
                                     (before_exit && instruction->conditional) ||
                                     writer->routine->kind == RTLDSIG_KIND_DISPATCH;
        before_exit = is_exit(writer, i);
    }
}

static void choose_kept_lines(Writer *writer, guint first)
{
    guint count = writer->routine->lines->len;
    bool keep_all = writer->routine->range.size <= LONG_ROUTINE;
    for (guint i = first; i < count; i++) {
        const Instruction *instruction = instruction_at(writer, i);
        writer->kept[i] |= keep_all || i < first + KEEP_HEAD || i + KEEP_TAIL >= count ||
                           writer->may_have_prefix[i];
        if (!is_exit(writer, i) && instruction->address != writer->routine->fixup_call)
            continue;
        for (guint j = i - MIN(i, KEEP_AROUND_MARK); j < MIN(i + 2, count); j++)
            writer->kept[j] = true;
    }
}

/*
 * Whether the instruction's displacement is the same in every build. It is if the target lies in
 * the routine, with no optional prefix between the two.
 */
static bool has_fixed_distance(const Writer *writer, const Instruction *instruction)
{
    const Candidate *routine = writer->routine;
    if (!instruction->has_target || instruction->flow == FLOW_CALL ||
        !range_holds(routine->range, instruction->target))
        return false;
    uint64_t next = instruction->address + instruction->length;
    uint64_t low = MIN(next, instruction->target), high = MAX(next, instruction->target);
    for (guint i = 0; i < routine->lines->len; i++)
        if (writer->may_have_prefix[i] && instruction_at(writer, i)->address - low < high - low)
            return false;
    return true;
}

static void append_instruction(const Writer *writer, guint index)
{
    const Line *line = &g_array_index(writer->routine->lines, Line, index);
    const Instruction *instruction = &line->instruction;
    const InstructionSet *set = instruction_set(writer);
    bool is_state_mask = writer->has_state_mask && instruction->bytes[0] == set->state_mask.opcode;
    bool fixed = has_fixed_distance(writer, instruction);
    bool has_prefix =
        writer->may_have_prefix[index] && instruction->bytes[0] == set->optional_prefix;

    g_autoptr(GString) bytes = g_string_new(NULL);
    if (writer->may_have_prefix[index])
        g_string_printf(bytes, "[%02x]", set->optional_prefix);
    for (unsigned i = has_prefix; i < instruction->length; i++) {
        uint8_t varying = is_state_mask && i > 0 ? 0xff : fixed ? 0 : instruction->varying[i];
        append_byte(bytes, instruction->bytes[i], (uint8_t)~varying);
    }
    const char *mark = instruction->address == writer->routine->fixup_call ? "fixup"
                       : !line->is_exit                                    ? ""
                       : instruction->flow == FLOW_RETURN                  ? "exit ret"
                                                                           : "exit jump";
    g_autofree char *text = listing_text(writer->code, line, names_describe, writer->names);
    append_line(writer, bytes->str, mark, text);
}

static void append_body(Writer *writer)
{
    guint first = append_landing_pad(writer);
    find_prefix_sites(writer);
    choose_kept_lines(writer, first);
    unsigned skipped = 0;
    for (guint i = first; i < writer->routine->lines->len; i++) {
        if (!writer->kept[i]) {
            skipped += instruction_at(writer, i)->length;
            continue;
        }
        if (skipped)
            g_string_append_printf(writer->out, "    skip %u\n", skipped);
        skipped = 0;
        append_instruction(writer, i);
    }
}

void writer_append_pattern(GString *out, const Code *code, const Candidate *routine,
                           const PatternLabels *labels, Names *names)
{
    text_append_line(out, "pattern %s", labels->name);
    text_append_line(out, "arch    %s", code->architecture->name);
    text_append_line(out, "symbol  %s", routine->symbol);
    text_append_line(out, "kind    %s", routine_kind_name(routine->kind));
    if (labels->glibc)
        text_append_line(out, "glibc   %s", labels->glibc);
    text_append_line(out, "source  %s", labels->source);

    g_autofree bool *kept = g_new0(bool, routine->lines->len);
    g_autofree bool *may_have_prefix = g_new0(bool, routine->lines->len);
    const char *mask_user = code->architecture->instructions->state_mask.text;
    g_autofree char *listing = listing_whole_text(code, routine->lines);
    bool has_state_mask = mask_user && strstr(listing, mask_user);
    append_body(&(Writer){out, code, routine, names, has_state_mask, kept, may_have_prefix});
}
