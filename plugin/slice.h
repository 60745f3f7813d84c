/* Counted strings, for text that the module may not write to. */
#ifndef RTLDSIG_SLICE_H
#define RTLDSIG_SLICE_H

#include "libc.h"

#include <stdbool.h>

struct slice {
    const char *start;
    size_t length;
};

static inline struct slice slice_of(const char *string)
{
    return (struct slice){string, strlen(string)};
}

static inline bool slice_equals(struct slice left, struct slice right)
{
    return left.length == right.length && memcmp(left.start, right.start, left.length) == 0;
}

static inline void slice_advance(struct slice *text, size_t count)
{
    text->start += count;
    text->length -= count;
}

static inline bool slice_take_prefix(struct slice *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (text->length < length || memcmp(text->start, prefix, length) != 0)
        return false;
    slice_advance(text, length);
    return true;
}

static inline bool slice_take_suffix(struct slice *text, const char *suffix)
{
    size_t length = strlen(suffix);
    if (text->length < length || memcmp(text->start + text->length - length, suffix, length) != 0)
        return false;
    text->length -= length;
    return true;
}

static inline bool slice_holds(struct slice text, const char *part)
{
    for (; text.length; slice_advance(&text, 1))
        if (*text.start == *part && slice_take_prefix(&text, part))
            return true;
    return !*part;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline int to_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Compares in any letter case with a lower-case keyword. */
static inline bool slice_is_keyword(struct slice word, const char *keyword)
{
    if (word.length != strlen(keyword))
        return false;
    for (size_t i = 0; i < word.length; i++)
        if (to_lower(word.start[i]) != keyword[i])
            return false;
    return true;
}

#endif
