#include "names/findings.h"

Findings findings_new(void)
{
    return (Findings){g_string_chunk_new(1 << 14), warnings_new(),
                      g_hash_table_new(g_str_hash, g_str_equal)};
}

void findings_clear(Findings *findings)
{
    g_string_chunk_free(findings->text);
    g_array_unref(findings->warnings);
    g_hash_table_unref(findings->formats_used);
}

const char *findings_keep(Findings *findings, char *text)
{
    const char *kept = g_string_chunk_insert_const(findings->text, text);
    g_free(text);
    return kept;
}

void findings_warn(Findings *findings, const char *path, const char *format, ...)
{
    if (!g_hash_table_add(findings->formats_used, (char *)format))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    warnings_add(findings->warnings, "unreadable-debug-info", 0, "%s: %s", path, cause);
}
