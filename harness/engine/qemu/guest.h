/*
 * The code of a program that runs inside this process, under an emulator. It finds the object
 * behind each address, tells the module, and describes blocks. Calls must not run in parallel.
 */
#ifndef ENGINE_QEMU_GUEST_H
#define ENGINE_QEMU_GUEST_H

#include "arch/guest_abi.h"
#include "engine/qemu/graph.h"
#include "locate/session.h"

typedef struct Guest Guest;

typedef enum {
    JUMP_ROLE_NONE,
    JUMP_ROLE_SETJMP,
    JUMP_ROLE_LONGJMP
} JumpRole;

typedef struct {
    const Block *block;
    JumpRole role; /* of its function */
} Described;

/* `memory` is where guest address 0 is in this process. */
Guest *guest_new(const GuestAbi *abi, Session *session, Graph *graph, uintptr_t memory,
                 bool follow_exits);

/* Describes the instructions at `address`, as far as they are in one function. */
Described guest_describe(Guest *guest, uint64_t address, const uint8_t *lengths, size_t count);

/* Whether the bytes are one whole instruction. */
bool guest_is_instruction(Guest *guest, uint64_t address, size_t length);

/* Whether it stores (or loads) through a register other than sp, and if so at what offset. */
bool guest_accesses_pointer(Guest *guest, uint64_t address, size_t length, bool store,
                            int64_t *offset);

/* Reads a pointer, safely. */
bool guest_read_word(const Guest *guest, uint64_t address, uint64_t *word);

void guest_unmap(Guest *guest, uint64_t address, uint64_t length);

#endif
