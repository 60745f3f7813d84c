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
    bool uses_other_set;
    uint64_t request; /* where a client request is, in the block or soon after it; or 0 */
} Described;

/* `memory` is where guest address 0 is in this process. This is enough for the reads below. */
void guest_attach(const GuestAbi *abi, uintptr_t memory);
Graph *guest_start(void);

/* Whether the emulator itself does the work there, as the kernel would. */
bool guest_is_helper(uint64_t address);

/* Describes the instructions at `address`, as far as they make one block. */
Described guest_describe(uint64_t address, const uint8_t *lengths, size_t count);

/*
 * QEMU ends a block at an instruction that it does not know, and then runs the block. So if the
 * program dies of SIGILL before the next translation or system call, the last instruction of the
 * newest block was the cause. guest_forget_last_instruction may overlap with any call.
 */
void guest_note_last_instruction(const Described *described);
void guest_forget_last_instruction(void);

Repeat guest_read_repeat(uint64_t address, size_t length);

/* Whether the bytes are one whole instruction. */
bool guest_is_instruction(uint64_t address, size_t length);

/* As guest_abi_accesses_pointer, for an instruction of the block. */
bool guest_accesses_pointer(const Described *block, uint64_t address, size_t length, bool store,
                            int64_t *offset);

/* The program has mapped part of the file that it has open as `fd`, or else no file. */
void guest_mapped(uint64_t address, uint64_t length, bool is_code, int fd, uint64_t file_offset);

/* These may overlap with any call. A bad address gives false or NULL, and never a fault. */
bool guest_read_word(uint64_t address, uint64_t *word);
char *guest_read_string(uint64_t address);
char **guest_read_strings(uint64_t address); /* a list that ends with a null pointer, or is one */

/* These two make no system call, and are only for memory that the program has just accessed. */
uint64_t guest_read_accessed(uint64_t address, size_t size);
bool guest_read_stored_word(uint64_t address, uint64_t *word);

#endif
