#include "profile/reader.h"

#include <inttypes.h>

enum {
    QUOTED_BYTES = 40
};

bool reader_fail(const Reader *reader, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, "%s: line %" PRIu64 ": %s", reader->name, reader->line_number, cause);
}

static int digit_value(char c, unsigned base)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return base == 16 ? g_ascii_xdigit_value(c) : -1;
}

/* Not strtoull, which takes signs and octal, and would be most of the time spent on a file. */
const char *reader_digits(const char *at, uint64_t *value)
{
    unsigned base = at[0] == '0' && (at[1] == 'x' || at[1] == 'X') ? 16 : 10;
    const char *start = at += base == 16 ? 2 : 0;
    uint64_t number = 0;
    for (int digit; (digit = digit_value(*at, base)) >= 0; at++)
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit, &number))
            return NULL;
    *value = number;
    return at > start ? at : NULL;
}

bool reader_number(const Reader *reader, const char **at, const char *what, uint64_t *value,
                   GError **error)
{
    const char *end = reader_digits(*at, value);
    if (end && (!*end || reader_is_space(*end))) {
        *at = reader_skip_spaces(end);
        return true;
    }
    if (!**at)
        return reader_fail(reader, error, "%s is missing", what);
    return reader_fail(reader, error, "%s must be a whole number from 0 to 2^64-1, not '%.*s'",
                       what, (int)MIN(strcspn(*at, " \t"), QUOTED_BYTES), *at);
}

bool reader_counts(const Reader *reader, const char *at, guint most, Counts *counts, GError **error)
{
    for (counts->count = 0; *at; counts->count++) {
        if (counts->count == most)
            return reader_fail(reader, error, "there are more costs than events (%u)", most);
        uint64_t *value = &counts->values[counts->count];
        /* Cachegrind's way to write 0. */
        if (at[0] == '.' && (!at[1] || reader_is_space(at[1]))) {
            *value = 0;
            at = reader_skip_spaces(at + 1);
        } else if (!reader_number(reader, &at, "a cost", value, error)) {
            return false;
        }
    }
    return true;
}
