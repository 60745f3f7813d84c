#include "report/write_annotation.h"

#include "analysis/source_text.h"
#include "names/short_name.h"
#include "util/text.h"

#include <inttypes.h>

enum {
    CONTEXT_LINES = 2,
    TAB_WIDTH = 8,
    MOST_SHOWN_BYTES = 400, /* of one line */
    CALLEE_LENGTH = 50
};

typedef struct {
    GString *out;
    const Profile *profile;
    const GPtrArray *source;
    int width; /* of a cost */
} Listing;

static void append_source(GString *row, const GPtrArray *source, guint number)
{
    const char *text = number <= source->len ? source->pdata[number - 1] : "";
    size_t start = row->len;
    for (; *text && row->len - start < MOST_SHOWN_BYTES; text++)
        if (*text == '\t')
            g_string_append_printf(row, "%*s", TAB_WIDTH - (int)((row->len - start) % TAB_WIDTH),
                                   "");
        else
            g_string_append_c(row, *text);
    g_string_append(row, *text ? "..." : "");
}

/* `line` is NULL for one that cost nothing. */
static void append_row(const Listing *listing, guint number, const AnnotatedLine *line)
{
    g_autoptr(GString) row = g_string_new(NULL);
    if (line)
        g_string_printf(row, "  %*" PRIu64 "  %*" PRIu64 "  %5.1f%%", listing->width, line->self,
                        listing->width, line->inclusive,
                        profile_share(listing->profile, line->inclusive));
    else
        g_string_printf(row, "  %*s  %*s  %6s", listing->width, "", listing->width, "", "");
    g_string_append_printf(row, "  %5u  ", number);
    append_source(row, listing->source, number);
    if (line && line->callee) {
        g_autofree char *name = short_name(line->callee->name, CALLEE_LENGTH);
        g_string_append_printf(row, "  => %s (%" PRIu64 "x)", name, line->calls);
    }
    text_append_line(listing->out, "%s", g_strchomp(row->str));
}

static void append_context(const Listing *listing, guint first, guint last)
{
    for (guint number = first; number <= MIN(last, listing->source->len); number++)
        append_row(listing, number, NULL);
}

static void append_file(GString *out, const Profile *profile, const AnnotatedLine *lines,
                        guint count)
{
    g_auto(SourceText) text = source_text_read(lines->file);
    const char *trouble = source_text_trouble(&text, profile, lines[count - 1].line);
    text_append_line(out, "-- %s%s%s", lines->file, trouble ? " " : "", trouble ? trouble : "");
    int width = g_snprintf(NULL, 0, "%" PRIu64, profile->total);
    Listing listing = {out, profile, text.lines, MAX(width, (int)strlen("TOTAL"))};
    text_append_line(out, "  %*s  %*s  %6s  %5s", listing.width, "SELF", listing.width, "TOTAL",
                     "SHARE", "LINE");
    for (guint i = 0, shown = 0; i < count; i++) {
        guint number = (guint)lines[i].line, first = shown + 1;
        if (number > first + CONTEXT_LINES + 1) {
            first = number - CONTEXT_LINES;
            if (i && text.lines->len)
                text_append_line(out, "  %*s", 2 * listing.width + 17, "...");
        }
        append_context(&listing, first, number - 1);
        append_row(&listing, number, &lines[i]);
        shown =
            MIN(number + CONTEXT_LINES, i + 1 < count ? (guint)lines[i + 1].line - 1 : G_MAXUINT);
        append_context(&listing, number + 1, shown);
    }
}

/* The lines of one file. */
typedef struct {
    const AnnotatedLine *lines;
    guint count;
    uint64_t cost;
} File;

static GArray *split_by_file(const GArray *lines)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(File));
    for (guint i = 0; i < lines->len; i++) {
        const AnnotatedLine *line = &g_array_index(lines, AnnotatedLine, i);
        if (!i || line->file != line[-1].file)
            g_array_append_vals(files, &(File){.lines = line}, 1);
        File *file = &g_array_index(files, File, files->len - 1);
        file->count++;
        file->cost = cost_sum(file->cost, line->inclusive);
    }
    return files;
}

static int dearest_after_first(const void *left, const void *right, void *first_line)
{
    const File *a = left, *b = right;
    int order = COMPARE(b->lines == first_line, a->lines == first_line);
    return order ? order : COMPARE(b->cost, a->cost);
}

void write_annotation(GString *out, const Profile *profile, const GArray *lines, unsigned top)
{
    g_autoptr(GArray) files = split_by_file(lines);
    g_array_sort_with_data(files, dearest_after_first, lines->data);
    if (!files->len)
        text_append_line(out, "-- the profile has no source lines for it; build it with -g");
    for (guint i = 0; i < MIN(files->len, top); i++)
        append_file(out, profile, g_array_index(files, File, i).lines,
                    g_array_index(files, File, i).count);
    if (files->len > top)
        text_append_line(out, "-- (%u more files; --top shows them)", files->len - top);
}
