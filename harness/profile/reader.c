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

/* Inlined with a constant `base`, since numbers are most of a file. */
static inline const char *read_in_base(const char *start, unsigned base, uint64_t *value)
{
    const char *at = start;
    uint64_t number = 0;
    for (;; at++) {
        unsigned digit = (unsigned)(*at - '0');
        if (base == 16 && digit > 9)
            digit = (unsigned)g_ascii_xdigit_value(*at);
        if (digit >= base)
            break;
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit, &number))
            return NULL;
    }
    *value = number;
    return at > start ? at : NULL;
}

/* Not strtoull, which takes signs and octal, and would be most of the time spent on a file. */
static inline const char *read_digits(const char *at, uint64_t *value)
{
    bool is_hexadecimal = at[0] == '0' && (at[1] == 'x' || at[1] == 'X');
    return is_hexadecimal ? read_in_base(at + 2, 16, value) : read_in_base(at, 10, value);
}

const char *reader_digits(const char *at, uint64_t *value)
{
    return read_digits(at, value);
}

static bool refuse_number(const Reader *reader, const char *at, const char *what, GError **error)
{
    if (!*at)
        return reader_fail(reader, error, "%s is missing", what);
    return reader_fail(reader, error, "%s must be a whole number from 0 to 2^64-1, not '%.*s'",
                       what, (int)MIN(strcspn(at, " \t"), QUOTED_BYTES), at);
}

bool reader_number(const Reader *reader, const char **at, const char *what, uint64_t *value,
                   GError **error)
{
    const char *end = read_digits(*at, value);
    if (!end || (*end && !reader_is_space(*end)))
        return refuse_number(reader, *at, what, error);
    *at = reader_skip_spaces(end);
    return true;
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
