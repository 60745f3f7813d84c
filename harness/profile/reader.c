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

bool reader_cost_row(const Reader *reader, const char *at, guint most, CostRow *row, GError **error)
{
    for (row->count = 0; *at; row->count++) {
        if (row->count == most)
            return reader_fail(reader, error, "there are more costs than events (%u)", most);
        uint64_t *value = &row->values[row->count];
        /* Cachegrind's way to write 0. */
        if (at[0] == '.' && (!at[1] || reader_is_space(at[1]))) {
            *value = 0;
            at = reader_skip_spaces(at + 1);
            continue;
        }
        /* Xdebug 2 writes memory that was freed as a negative cost, where Xdebug 3 writes 0. */
        bool is_negative = at[0] == '-' && reader->creator == CREATOR_XDEBUG;
        at += is_negative;
        if (!reader_number(reader, &at, "a cost", value, error))
            return false;
        if (is_negative)
            *value = 0;
    }
    return true;
}

bool reader_is_anonymous(const Reader *reader)
{
    return reader->creator == CREATOR_UNSTATED && !reader->has_version;
}

/* Cachegrind does not name itself, and describes the caches only if it simulated them. */
bool reader_is_cachegrinds(const Reader *reader)
{
    return reader_is_anonymous(reader) &&
           (reader->has_cache_desc || (reader->profile->command && reader->has_file_line &&
                                       !reader->part.states_positions && !reader->part.has_calls));
}

/* pprof does not name itself either. It has addresses, and one event with a unit, as "cpu(ms)". */
bool reader_is_pprofs(const Reader *reader)
{
    return reader_is_anonymous(reader) && reader->part.position_count == 2 &&
           reader->part.event_count == 1 && g_str_has_suffix(events_name(reader->profile, 0), ")");
}
