/* A routine as a list of instructions. */
#ifndef LOCATE_LISTING_H
#define LOCATE_LISTING_H

#include "arch/decoder.h"
#include "object/elf_file.h"

/* A file, with what it takes to read its code. */
typedef struct {
    ElfFile *file;
    const char *arch;
    Decoder *decoder;
} Code;

/* False if there is no instruction at that ELF address. */
bool code_decode(const Code *code, uint64_t vaddr, Instruction *instruction);

typedef struct {
    Instruction instruction;
    bool is_data; /* constants after the code; or bytes that could not be decoded */
    bool is_exit; /* set by candidate_new */
} Line;

/*
 * Decodes `size` bytes into an array of Line. With a size of 0 it goes on until no branch leads any
 * further. A relocation's bits count as varying.
 */
GArray *listing_read(const Code *code, uint64_t vaddr, uint64_t size, GError **error);

uint64_t listing_size(const GArray *lines);

char *listing_text(const Code *code, const Line *line, AddressNamer *namer, void *user);

/* Whether the assembly text of any instruction contains `word`. */
bool listing_mentions(const Code *code, const GArray *lines, const char *word);

#endif
