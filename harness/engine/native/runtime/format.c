/* As much of printf as the module's log and VALGRIND_PRINTF use. It has no floating point. */
#include "engine/native/runtime/platform.h"

typedef struct {
    char *next, *last;
} Sink;

typedef struct {
    bool is_left, has_zeros, is_long;
    size_t width, precision;
} Specification;

static void put(Sink *sink, char character, size_t count)
{
    while (count-- && sink->next < sink->last)
        *sink->next++ = character;
}

static void put_field(Sink *sink, const Specification *how, const char *text, size_t most)
{
    size_t length = 0;
    while (length < most && text[length])
        length++;
    size_t padding = how->width > length ? how->width - length : 0;
    put(sink, how->has_zeros ? '0' : ' ', how->is_left ? 0 : padding);
    for (size_t i = 0; i < length; i++)
        put(sink, text[i], 1);
    put(sink, ' ', how->is_left ? padding : 0);
}

static void put_number(Sink *sink, const Specification *how, char kind, uint64_t value)
{
    bool is_signed = kind == 'd' || kind == 'i';
    if (!how->is_long && kind != 'p')
        value = is_signed ? (uint64_t)(int32_t)value : (uint32_t)value;
    bool is_negative = is_signed && (int64_t)value < 0;
    unsigned base = is_signed || kind == 'u' ? 10 : kind == 'o' ? 8 : 16;
    char digits[32] = "", *at = digits + sizeof digits - 1;
    for (value = is_negative ? -value : value; value || !*at; value /= base)
        *--at = (kind == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[value % base];
    if (kind == 'p')
        *--at = 'x';
    if (is_negative || kind == 'p')
        *--at = is_negative ? '-' : '0';
    put_field(sink, how, at, SIZE_MAX);
}

static size_t take_count(const char **format, va_list *arguments)
{
    size_t count = 0;
    if (**format == '*')
        return ++*format, (size_t)va_arg(*arguments, int);
    for (; **format >= '0' && **format <= '9'; ++*format)
        count = 10 * count + (size_t)(**format - '0');
    return count;
}

static Specification take_specification(const char **format, va_list *arguments)
{
    Specification how = {.precision = SIZE_MAX};
    for (; __builtin_memchr("-0#'+ ", **format, 6); ++*format) {
        how.is_left |= **format == '-';
        how.has_zeros |= **format == '0';
    }
    how.width = take_count(format, arguments);
    if (**format == '.') {
        ++*format;
        how.precision = take_count(format, arguments);
    }
    for (; __builtin_memchr("hljzt", **format, 5); ++*format)
        how.is_long |= **format != 'h';
    return how;
}

void platform_format(char *buffer, size_t size, const char *format, va_list given)
{
    Sink sink = {buffer, buffer + size - 1};
    va_list arguments;
    va_copy(arguments, given);
    while (*format) {
        if (*format++ != '%') {
            put(&sink, format[-1], 1);
            continue;
        }
        Specification how = take_specification(&format, &arguments);
        char kind = *format;
        format += kind != '\0';
        if (kind == 's') {
            const char *text = va_arg(arguments, const char *);
            put_field(&sink, &how, text ? text : "(null)", how.precision);
        } else if (kind == 'c') {
            put(&sink, (char)va_arg(arguments, int), 1);
        } else if (__builtin_memchr("diuoxXp", kind, 7)) {
            put_number(&sink, &how, kind, va_arg(arguments, uint64_t));
        } else {
            put(&sink, kind == '%' ? '%' : '?', 1);
        }
    }
    va_end(arguments);
    *sink.next = '\0';
}

void format_text(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    platform_format(buffer, size, format, arguments);
    va_end(arguments);
}
