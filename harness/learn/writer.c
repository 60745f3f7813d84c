#include "learn/writer.h"

#include "util/bytes.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    BND_PREFIX = 0xf2,
    MOV_TO_EAX = 0xb8
};

/* A routine longer than LONG_ROUTINE bytes keeps this many instructions of each part. */
enum {
    LONG_ROUTINE = 256,
    KEEP_HEAD = 12,
    KEEP_TAIL = 4,
    KEEP_AROUND_MARK = 4
};

/* The first instruction of a routine built for branch-target checking. */
typedef struct {
    uint16_t machine;
    uint32_t value, mask;
    const char *text;
} LandingPad;

static const LandingPad landing_pads[] = {
    {EM_X86_64, 0xfa1e0ff3, 0xffffffff, "endbr64, in CET builds"},
    {EM_386, 0xfb1e0ff3, 0xffffffff, "endbr32, in CET builds"},
    {EM_AARCH64, 0xd503201f, 0xfffffbbf, "bti c, or a nop in its place"},
    {EM_RISCV, 0x00000017, 0x00000fff, "lpad, in Zicfilp builds"},
};

typedef struct {
    GString *out;
    const Code *code;
    const Candidate *routine;
    const PatternStyle *style;
    bool is_x86, saves_extended_state;
    bool *kept, *may_have_bnd; /* for each line */
} Writer;

static const Instruction *instruction_at(const Writer *writer, guint index)
{
    return &g_array_index(writer->routine->lines, Line, index).instruction;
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

/* Returns how many of the routine's lines that stands for. */
static guint append_landing_pad(const Writer *writer)
{
    ElfFile *file = writer->code->file;
    for (size_t i = 0; i < G_N_ELEMENTS(landing_pads); i++) {
        const LandingPad *pad = &landing_pads[i];
        if (pad->machine != file->header.e_machine)
            continue;
        bool present = is_landing_pad(pad, file, writer->routine->vaddr);
        if (!present && is_landing_pad(pad, file, writer->routine->vaddr - 4))
            return 0; /* the pattern would start on its neighbour's last instruction */
        g_autoptr(GString) bytes = g_string_new("[");
        for (unsigned shift = 0; shift < 32; shift += 8)
            append_byte(bytes, (uint8_t)(pad->value >> shift), (uint8_t)(pad->mask >> shift));
        append_line(writer, g_string_append_c(bytes, ']')->str, "", pad->text);
        return present;
    }
    return 0;
}

/* Under MPX, glibc put the prefix on each way out, and on the branch that chooses among them. */
static void find_bnd_sites(Writer *writer)
{
    bool before_exit = false;
    for (guint i = writer->routine->lines->len; i-- > 0;) {
        const Instruction *instruction = instruction_at(writer, i);
        if (instruction->flow == FLOW_NEXT)
            continue;
        bool direct = instruction->flow == FLOW_JUMP || instruction->flow == FLOW_CALL;
        writer->may_have_bnd[i] = !direct || instruction->bytes[0] == BND_PREFIX ||
                                  (before_exit && instruction->conditional);
        before_exit = is_exit(writer, i);
    }
}

static void choose_kept_lines(Writer *writer, guint first)
{
    guint count = writer->routine->lines->len;
    bool keep_all = !writer->style->for_other_builds || writer->routine->size <= LONG_ROUTINE;
    for (guint i = first; i < count; i++) {
        const Instruction *instruction = instruction_at(writer, i);
        writer->kept[i] |=
            keep_all || i < first + KEEP_HEAD || i + KEEP_TAIL >= count || writer->may_have_bnd[i];
        if (!is_exit(writer, i) && instruction->address != writer->routine->fixup_call)
            continue;
        for (guint j = i - MIN(i, KEEP_AROUND_MARK); j < MIN(i + 2, count); j++)
            writer->kept[j] = true;
    }
}

/* A reference within the routine is fixed, unless a prefix may come or go between its ends. */
static bool has_fixed_distance(const Writer *writer, const Instruction *instruction)
{
    const Candidate *routine = writer->routine;
    if (!instruction->has_target || instruction->flow == FLOW_CALL ||
        instruction->target - routine->vaddr >= routine->size)
        return false;
    uint64_t next = instruction->address + instruction->length;
    uint64_t low = MIN(next, instruction->target), high = MAX(next, instruction->target);
    for (guint i = 0; i < routine->lines->len; i++)
        if (writer->may_have_bnd[i] && instruction_at(writer, i)->address - low < high - low)
            return false;
    return true;
}

static void append_instruction(const Writer *writer, guint index)
{
    const Line *line = &g_array_index(writer->routine->lines, Line, index);
    const Instruction *instruction = &line->instruction;
    /* Which state xsave saves changes with each new register set. */
    bool is_xsave_mask = writer->saves_extended_state && instruction->bytes[0] == MOV_TO_EAX;
    bool fixed = has_fixed_distance(writer, instruction);
    bool optional_bnd = writer->may_have_bnd[index];

    g_autoptr(GString) bytes = g_string_new(optional_bnd ? "[f2]" : "");
    for (unsigned i = optional_bnd && instruction->bytes[0] == BND_PREFIX; i < instruction->length;
         i++) {
        uint8_t varying = is_xsave_mask && i > 0 ? 0xff : fixed ? 0 : instruction->varying[i];
        append_byte(bytes, instruction->bytes[i], (uint8_t)~varying);
    }
    const char *mark = instruction->address == writer->routine->fixup_call ? "fixup"
                       : !line->is_exit                                    ? ""
                       : instruction->flow == FLOW_RETURN                  ? "exit ret"
                                                                           : "exit jump";
    Names *names = writer->style->names;
    g_autofree char *text = listing_text(writer->code, line, names ? names_describe : NULL, names);
    append_line(writer, bytes->str, mark, text);
}

static void append_body(Writer *writer)
{
    guint first = writer->style->for_other_builds ? append_landing_pad(writer) : 0;
    if (writer->style->for_other_builds && writer->is_x86)
        find_bnd_sites(writer);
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
                           const PatternStyle *style)
{
    text_append_line(out, "pattern %s", style->name);
    text_append_line(out, "arch    %s", code->arch);
    text_append_line(out, "symbol  %s", routine->symbol);
    text_append_line(out, "kind    %s", routine->is_profile ? "profile" : "resolve");
    if (style->glibc)
        text_append_line(out, "glibc   %s", style->glibc);
    if (style->source)
        text_append_line(out, "source  %s", style->source);

    uint16_t machine = code->file->header.e_machine;
    g_autofree bool *kept = g_new0(bool, routine->lines->len);
    g_autofree bool *may_have_bnd = g_new0(bool, routine->lines->len);
    bool is_x86 = machine == EM_X86_64 || machine == EM_386;
    bool has_xrstor = is_x86 && listing_mentions(code, routine->lines, "xrstor");
    append_body(&(Writer){out, code, routine, style, is_x86, has_xrstor, kept, may_have_bnd});
}

char *writer_pattern_name(const Code *code, const Candidate *routine, const char *label)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%s-%s%s", code->arch, label, routine->is_profile ? "-profile" : "");
    static const char *const common[] = {"", "dl", "runtime", "resolve", "profile", "prof", NULL};
    g_auto(GStrv) words = g_strsplit(routine->symbol, "_", -1);
    for (char **word = words; *word; word++)
        if (!g_strv_contains(common, *word))
            g_string_append_printf(name, "-%s", *word);
    return g_string_free(name, FALSE);
}
