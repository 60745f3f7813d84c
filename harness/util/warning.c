#include "util/warning.h"

static void clear(void *warning)
{
    g_free(((Warning *)warning)->message);
}

GArray *warnings_new(void)
{
    GArray *warnings = g_array_new(FALSE, FALSE, sizeof(Warning));
    g_array_set_clear_func(warnings, clear);
    return warnings;
}

void warnings_add(GArray *warnings, const char *kind, uint64_t vaddr, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Warning warning = {g_intern_string(kind), vaddr, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(warnings, warning);
}
