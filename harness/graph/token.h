/*
 * All that counting a block takes, in one word. An engine passes it to its callback by value, so
 * that the commonest step reads no memory that belongs to the block.
 */
#ifndef GRAPH_TOKEN_H
#define GRAPH_TOKEN_H

#include "graph/record.h"

/* From the top: departure, function, instructions, block. 0 stands for no block. */
typedef uint64_t Token;

/* How a block ends. Stubs, exits and conditional calls and returns need a closer look. */
typedef enum {
    DEPARTS_OTHERWISE,
    DEPARTS_BY_BRANCH,
    DEPARTS_BY_CALL,
    DEPARTS_BY_RETURN
} Departure;

_Static_assert(RECORD_MAX_BLOCKS == 1 << 22 && RECORD_MAX_FUNCTIONS == 1 << 20, "a token's fields");

static inline Token token_new(Departure departure, uint32_t function, uint32_t instructions,
                              uint32_t block)
{
    return (Token)departure << 52 | (Token)function << 32 | (Token)instructions << 22 | block;
}

static inline uint32_t token_block(Token token)
{
    return token & (RECORD_MAX_BLOCKS - 1);
}

static inline uint32_t token_instructions(Token token)
{
    return (uint32_t)token >> 22;
}

static inline uint32_t token_function(Token token)
{
    return token >> 32 & (RECORD_MAX_FUNCTIONS - 1);
}

static inline Departure token_departure(Token token)
{
    return (Departure)(token >> 52);
}

/* Whether `from` branches, or runs on, within the function of `to`. */
static inline bool token_stays(Token from, Token to)
{
    return from >> 32 == (DEPARTS_BY_BRANCH << 20 | token_function(to));
}

#endif
