#include "util/text.h"

#include <inttypes.h>

static bool is_control(gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    return type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

char *text_escape(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *escaped = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_ascii_isprint(*at))
            g_string_append_c(escaped, *at);
        else if (is_control(c))
            g_string_append_printf(escaped, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
        else
            g_string_append_unichar(escaped, c);
    }
    return g_string_free(escaped, FALSE);
}

void text_append_line(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *odd = text;
    while (g_ascii_isprint(*odd))
        odd++;
    g_autofree char *escaped = *odd ? text_escape(text) : NULL;
    g_string_append_c(g_string_append(out, escaped ? escaped : text), '\n');
}

char *text_shell_word(const char *text)
{
    size_t plain = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:@");
    return plain && !text[plain] ? g_strdup(text) : g_shell_quote(text);
}

bool text_matches(const char *glob, const char *text)
{
    g_autofree char *valid_glob = g_utf8_make_valid(glob, -1);
    g_autofree char *valid_text = g_utf8_make_valid(text, -1);
    return g_pattern_match_simple(valid_glob, valid_text);
}

json_t *text_json_string(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *text_json_address(guint64 address)
{
    return json_sprintf("0x%" PRIx64, address);
}

void text_append_json(GString *out, json_t *value)
{
    char *text = json_dumps(value, JSON_ENSURE_ASCII);
    g_string_append_printf(out, "%s\n", text);
    free(text);
    json_decref(value);
}
