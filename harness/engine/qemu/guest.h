/*
 * The code of a program that runs inside this process, under an emulator. It finds the file behind
 * each address, and describes blocks. Calls must not overlap.
 */
#ifndef ENGINE_QEMU_GUEST_H
#define ENGINE_QEMU_GUEST_H

#include "arch/guest_abi.h"
#include "engine/probe/code.h"

typedef struct {
    const Block *block; /* NULL if the graph is full */
    unsigned flags;     /* the RangeFlag of its function */
} Described;

/* `memory` is where guest address 0 is in this process. */
Graph *guest_start(const GuestAbi *abi, uintptr_t memory);

/* Describes the instructions at `address`, as far as they make one block. */
Described guest_describe(uint64_t address, const uint8_t *lengths, size_t count);

/* Whether the bytes are one whole instruction. */
bool guest_is_instruction(uint64_t address, size_t length);

/* Whether it stores (or loads) through a register other than sp, and if so at what offset. */
bool guest_accesses_pointer(uint64_t address, size_t length, bool store, int64_t *offset);

/* The program has mapped part of the file that it has open as `fd`, or else no file. */
void guest_mapped(uint64_t address, uint64_t length, bool is_code, int fd, uint64_t file_offset);

/* These two read safely, and may overlap with any call. The second gives NULL if it cannot. */
bool guest_read_word(uint64_t address, uint64_t *word);
char *guest_read_string(uint64_t address);

#endif
