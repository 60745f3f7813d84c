/* Splits a pattern file into lines, words, bytes and numbers. */
#ifndef RTLDSIG_LEXER_H
#define RTLDSIG_LEXER_H

#include "slice.h"

#include <stdint.h>

/* Takes a line with any ending off `text`, and returns it without its comment or outer blanks. */
struct slice rtldsig_lexer_take_line(struct slice *text);

/* Takes a word and the blanks after it. A bracket is a word by itself. Empty at the end. */
struct slice rtldsig_lexer_take_word(struct slice *line);

/* Reads "48", "??" or "48/fc". */
bool rtldsig_lexer_read_byte(struct slice word, uint8_t *value, uint8_t *mask);

/* Reads a decimal or 0x number. One that is too large reads as UINT32_MAX. */
bool rtldsig_lexer_read_number(struct slice word, uint32_t *number);

#endif
