#include "report/markdown.h"

#include "util/text.h"

/* A fence must be longer than any run of backticks in the text. */
static char *fence_for(const char *text, size_t least)
{
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        least = MAX(least, strspn(at, "`") + 1);
    return g_strnfill(least, '`');
}

void markdown_append_code(GString *out, const char *text, bool is_in_table)
{
    g_autofree char *escaped = text_escape(text);
    g_autoptr(GString) code = g_string_new(escaped);
    if (is_in_table) {
        /* Renderers disagree on whether \\| ends a cell. */
        g_string_replace(code, "\\|", "\\x5c|", 0);
        g_string_replace(code, "|", "\\|", 0);
    }
    g_autofree char *fence = fence_for(code->str, 1);
    const char *space = fence[1] || !code->len ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence, space, code->str, space, fence);
}

void markdown_append_block(GString *out, const char *lines)
{
    g_autofree char *fence = fence_for(lines, strlen("```"));
    g_string_append_printf(out, "%stext\n%s%s\n", fence, lines, fence);
}
