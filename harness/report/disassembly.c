#include "report/disassembly.h"

#include "locate/listing.h"
#include "object/names.h"
#include "util/text.h"

#include <inttypes.h>
#include <unistd.h>

#define BOLD "1"
#define FAINT "2"
#define GREEN "32"
#define CYAN "36"

typedef struct {
    GString *out;
    bool colour;
    const struct rtldsig_api *api;
    const Code *code;
    Names *names;
    const struct rtldsig_routine *routine;
    unsigned chunks;
} Printer;

G_GNUC_PRINTF(3, 4)
static void print(const Printer *printer, const char *style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_escape(text);
    if (printer->colour && style)
        g_string_append_printf(printer->out, "\033[%sm%s\033[0m\n", style, line);
    else
        g_string_append_printf(printer->out, "%s\n", line);
}

static int mask_at(const Printer *printer, uint32_t offset)
{
    /* Inference compares no bytes, so it has none to show as masked. */
    return printer->routine->inferred ? 0xff : printer->api->routine_mask(printer->routine, offset);
}

static bool in_gap(const Printer *printer, uint32_t offset)
{
    return mask_at(printer, offset) == RTLDSIG_MASK_GAP;
}

static void note_chunk_start(Printer *printer, uint32_t offset)
{
    bool gap = in_gap(printer, offset);
    if (offset > 0 && gap == in_gap(printer, offset - 1))
        return;
    uint32_t end = offset;
    while (end < printer->routine->length && in_gap(printer, end) == gap)
        end++;
    if (gap)
        print(printer, CYAN, "  # gap: offset %u, %u bytes not compared", offset, end - offset);
    else
        print(printer, CYAN, "  # chunk %u: offset %u, %u bytes", ++printer->chunks, offset,
              end - offset);
}

static void note_marks(const Printer *printer, uint32_t offset)
{
    const struct rtldsig_routine *routine = printer->routine;
    if (offset == routine->fixup_call_offset)
        print(printer, GREEN, "  # fixup call: looks the symbol up");
    for (uint32_t i = 0; i < routine->exit_count; i++)
        if (offset == routine->exit_offsets[i])
            print(printer, GREEN, "  # exit (%s) at offset %u: enters the target",
                  routine->exit_kinds[i] == RTLDSIG_EXIT_RET ? "ret" : "jump", offset);
}

static void print_line(Printer *printer, const Line *line)
{
    const Instruction *instruction = &line->instruction;
    uint32_t start = (uint32_t)(instruction->address - printer->routine->vaddr);
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GString) masked = g_string_new(NULL);
    for (uint32_t i = 0; i < instruction->length; i++) {
        if (!printer->routine->inferred)
            note_chunk_start(printer, start + i);
        note_marks(printer, start + i);
        int mask = mask_at(printer, start + i);
        g_string_append_printf(bytes, " %02x", instruction->bytes[i]);
        if (mask == 0)
            g_string_append(masked, " ??");
        else
            g_string_append_printf(masked, mask < 0xff ? " %02x/%02x" : " %02x",
                                   instruction->bytes[i] & (mask < 0xff ? mask : 0xff), mask);
    }
    if (!g_string_equal(bytes, masked))
        print(printer, CYAN, "  # masked:%s", masked->str);
    g_autofree char *text = listing_text(printer->code, line, names_describe, printer->names);
    print(printer, in_gap(printer, start) ? FAINT : NULL, "  %8" PRIx64 ":%-30s  %s",
          instruction->address, bytes->str, text);
}

static void print_routine(Printer *printer, guint number, guint count)
{
    const struct rtldsig_routine *routine = printer->routine;
    print(printer, BOLD, "routine %u of %u: %s, pattern %s, 0x%" PRIx64 "-0x%" PRIx64 ", %u bytes",
          number, count, routine->pattern->symbol, routine->pattern->name, routine->vaddr,
          routine->vaddr + routine->length, routine->length);
    if (routine->pattern->kind == RTLDSIG_KIND_DISPATCH)
        print(printer, GREEN, "  # dispatch stub: branches or falls into a resolver");
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) lines = listing_read(printer->code, routine->vaddr, routine->length, &error);
    printer->chunks = 0;
    for (guint i = 0; lines && i < lines->len; i++)
        print_line(printer, &g_array_index(lines, Line, i));
    print(printer, NULL, "%s", error ? error->message : "");
}

GString *disasm_format(const Session *session, ElfFile *file, const GPtrArray *routines,
                       const GArray *symbols, int fd)
{
    const char *arch = session_arch(session, file), *no_colour = g_getenv("NO_COLOR");
    g_autoptr(Code) code = code_new(file, arch);
    GString *out = g_string_new(NULL);
    if (!code || !routines->len)
        return out;
    g_autoptr(Names) names = names_new(file);
    g_array_append_vals(names->list, symbols->data, symbols->len);
    bool colour = isatty(fd) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb");
    Printer printer = {out, colour, session->api, code, names, NULL, 0};
    print(&printer, NULL, "%s (%s)", file->path, arch);
    unsigned total = 0;
    for (guint i = 0; i < routines->len; i++) {
        printer.routine = routines->pdata[i];
        print_routine(&printer, i + 1, routines->len);
        total += printer.routine->length;
    }
    print(&printer, BOLD, "total size: %u bytes in %u routine%s", total, routines->len,
          routines->len == 1 ? "" : "s");
    return out;
}
