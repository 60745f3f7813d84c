#include "checks/warning.h"

/* Text being written. If `bytes` is NULL, only its length is worked out. */
struct text {
    char *bytes;
    size_t length;
};

static void put(struct text *text, struct slice piece)
{
    if (text->bytes)
        memcpy(text->bytes + text->length, piece.start, piece.length);
    text->length += piece.length;
}

/* No 64-bit division: on a 32-bit machine that would call the compiler's library. */
static void put_number(struct text *text, uint64_t number, bool hexadecimal)
{
    char digits[16];
    size_t first = sizeof digits;
    do {
        digits[--first] = "0123456789abcdef"[hexadecimal ? number & 15 : (uint32_t)number % 10];
        number = hexadecimal ? number >> 4 : (uint32_t)number / 10;
    } while (number);
    put(text, (struct slice){digits + first, sizeof digits - first});
}

static void put_message(struct text *text, const char *path, const char *format, va_list given)
{
    va_list arguments;
    va_copy(arguments, given);
    put(text, slice_of(path));
    put(text, slice_of(": "));
    for (struct slice rest = slice_of(format); rest.length;) {
        if (slice_take_prefix(&rest, "%s")) {
            put(text, slice_of(va_arg(arguments, const char *)));
        } else if (slice_take_prefix(&rest, "%u")) {
            put_number(text, va_arg(arguments, unsigned), false);
        } else if (slice_take_prefix(&rest, "%llx")) {
            put_number(text, va_arg(arguments, unsigned long long), true);
        } else {
            put(text, (struct slice){rest.start, 1});
            slice_advance(&rest, 1);
        }
    }
    put(text, (struct slice){"", 1});
    va_end(arguments);
}

static int add(struct findings *findings, struct rtldsig_warning info, const char *format,
               va_list arguments)
{
    if (findings->warnings.count > RTLDSIG_MAX_WARNINGS)
        return 0;
    if (findings->warnings.count == RTLDSIG_MAX_WARNINGS) {
        info = (struct rtldsig_warning){.address = findings->mapping->address, .kind = "too-many"};
        format = "there are more warnings, which are left out";
    }
    struct text text = {0};
    put_message(&text, findings->mapping->path, format, arguments);
    struct warning *warning = rtldsig_host_allocate(findings->host, sizeof *warning + text.length);
    if (warning) {
        put_message(&(struct text){warning->message, 0}, findings->mapping->path, format,
                    arguments);
        warning->info = info;
        warning->info.size = sizeof info;
        warning->info.message = warning->message;
    }
    return rtldsig_spans_insert(&findings->warnings, findings->host, info.address, 1, warning);
}

int rtldsig_warn_at(struct findings *findings, const char *kind, uint64_t address,
                    const char *format, ...)
{
    struct rtldsig_warning info = {
        .address = address, .vaddr = address - findings->mapping->bias, .kind = kind};
    va_list arguments;
    va_start(arguments, format);
    int result = add(findings, info, format, arguments);
    va_end(arguments);
    return result;
}

int rtldsig_warn_of_range(struct findings *findings, const char *kind, const char *format, ...)
{
    struct rtldsig_warning info = {.address = findings->mapping->address, .kind = kind};
    va_list arguments;
    va_start(arguments, format);
    int result = add(findings, info, format, arguments);
    va_end(arguments);
    return result;
}

bool rtldsig_warning_is_listed(const struct spans *warnings, const struct rtldsig_warning *warning)
{
    for (size_t i = rtldsig_spans_first_reaching(warnings, warning->address);
         i < warnings->count && warnings->items[i].first == warning->address; i++) {
        const struct rtldsig_warning *listed = warnings->items[i].value;
        if (slice_equals(slice_of(listed->message), slice_of(warning->message)))
            return true;
    }
    return false;
}
