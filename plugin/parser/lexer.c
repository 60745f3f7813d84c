#include "parser/lexer.h"

/* Text that is pasted from a web page has no-break spaces. */
static const char no_break_space[] = "\xc2\xa0";

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static bool take_blank(struct slice *text)
{
    if (!text->length || !is_blank(*text->start))
        return slice_take_prefix(text, no_break_space);
    slice_advance(text, 1);
    return true;
}

static bool take_last_blank(struct slice *text)
{
    if (!text->length || !is_blank(text->start[text->length - 1]))
        return slice_take_suffix(text, no_break_space);
    text->length--;
    return true;
}

static bool is_bracket(char c)
{
    return c == '[' || c == ']';
}

static void skip_blanks(struct slice *text)
{
    while (take_blank(text))
        continue;
}

struct slice rtldsig_lexer_take_line(struct slice *text)
{
    /* Drop a byte-order mark on any line, not just the first, since files get concatenated. */
    slice_take_prefix(text, "\xef\xbb\xbf");
    struct slice line = {text->start, 0};
    while (line.length < text->length && line.start[line.length] != '\n' &&
           line.start[line.length] != '\r')
        line.length++;
    slice_advance(text, line.length);
    slice_take_prefix(text, "\r");
    slice_take_prefix(text, "\n");

    const char *comment = memchr(line.start, '#', line.length);
    if (comment)
        line.length = (size_t)(comment - line.start);
    while (take_last_blank(&line))
        continue;
    skip_blanks(&line);
    return line;
}

struct slice rtldsig_lexer_take_word(struct slice *line)
{
    struct slice word = {line->start, 0};
    while (word.length < line->length && !is_bracket(word.start[word.length]) &&
           !take_blank(&(struct slice){word.start + word.length, line->length - word.length}))
        word.length++;
    if (!word.length && line->length)
        word.length = 1;
    slice_advance(line, word.length);
    skip_blanks(line);
    return word;
}

/* The digit's value, or 16 or more if it is no hexadecimal digit. */
static unsigned hex_digit(char c)
{
    if (is_digit(c))
        return (unsigned)(c - '0');
    return to_lower(c) >= 'a' ? (unsigned)(to_lower(c) - 'a' + 10) : 16;
}

static bool read_hex_pair(const char *text, uint8_t *byte)
{
    unsigned high = hex_digit(text[0]), low = hex_digit(text[1]);
    *byte = (uint8_t)(high << 4 | low);
    return high < 16 && low < 16;
}

bool rtldsig_lexer_read_byte(struct slice word, uint8_t *value, uint8_t *mask)
{
    if (slice_equals(word, slice_of("??"))) {
        *value = *mask = 0;
        return true;
    }
    *mask = 0xff;
    if (word.length == 5)
        return word.start[2] == '/' && read_hex_pair(word.start, value) &&
               read_hex_pair(word.start + 3, mask);
    return word.length == 2 && read_hex_pair(word.start, value);
}

bool rtldsig_lexer_read_number(struct slice word, uint32_t *number)
{
    unsigned base = slice_take_prefix(&word, "0x") || slice_take_prefix(&word, "0X") ? 16 : 10;
    *number = 0;
    for (size_t i = 0; i < word.length; i++) {
        unsigned digit = hex_digit(word.start[i]);
        if (digit >= base)
            return false;
        *number = *number > UINT32_MAX / 32 ? UINT32_MAX : *number * base + digit;
    }
    return word.length > 0;
}
