/* A routine as a list of instructions. */
#ifndef LOCATE_LISTING_H
#define LOCATE_LISTING_H

#include "locate/code.h"

typedef struct {
    Instruction instruction;
    bool is_data; /* constants after the code; or bytes that could not be decoded */
    bool is_exit; /* set by candidate_new */
} Line;

/*
 * Decodes `size` bytes into an array of Line. With a size of 0 it goes on until no branch leads any
 * further, and takes in the constants that the code reads from just after itself. A relocation's
 * bits count as varying.
 */
GArray *listing_read(const Code *code, uint64_t vaddr, uint64_t size, GError **error);

static inline const Instruction *listing_at(const GArray *lines, guint index)
{
    return &g_array_index(lines, Line, index).instruction;
}

uint64_t listing_size(const GArray *lines);

char *listing_text(const Code *code, const Line *line, AddressNamer *namer, void *user);

/* The assembly text of all the instructions, one to a line. */
char *listing_whole_text(const Code *code, const GArray *lines);

#endif
