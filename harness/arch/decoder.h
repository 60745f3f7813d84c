/* One decoder for every machine: bytes and address in; length, flow, varying bits and text out. */
#ifndef ARCH_DECODER_H
#define ARCH_DECODER_H

#include "arch/flow.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    INSTRUCTION_MAX_LENGTH = 24
};

typedef struct {
    uint64_t address;
    const uint8_t *bytes;
    unsigned length;
    Flow flow;
    bool conditional;
    bool has_delay_slot;
    bool pops_arguments; /* x86's `ret $N` */
    bool is_padding;     /* a no-op, as assemblers put between routines */
    bool has_target;     /* of a direct branch, or of a reference to data */
    bool reads_literal;  /* the target is a word among the code */
    uint64_t target;
    /* The bits that depend on where this instruction and its target were placed. */
    uint8_t varying[INSTRUCTION_MAX_LENGTH];
} Instruction;

/* A register; or, if `in_memory`, the word at that register plus `offset`. */
typedef struct {
    bool known;
    bool in_memory;
    uint8_t reg;
    int32_t offset;
} Place;

/* to = from + addend. An unknown `from` stands for a value that we do not follow. */
typedef struct {
    Place to, from;
    int64_t addend;
} Move;

/* Registers go by their number in the encoding. A family numbers any others from 32. */
enum {
    REGISTER_COUNT = 34,
    EFFECTS_MAX_MOVES = 18 /* for all of PowerPC's callee-saved registers */
};

/* Sets of registers. */
#define REGISTER(number) (UINT64_C(1) << (number))
#define REGISTERS(first, last) (2 * REGISTER(last) - REGISTER(first))

/* What an instruction does to integer registers and memory. All moves read before any writes. */
typedef struct {
    Move moves[EFFECTS_MAX_MOVES];
    unsigned move_count;
    uint64_t clobbered; /* a bit for each register written, by a move or otherwise */
    Place destination;  /* where an indirect jump or return gets its target */
    bool is_predicated; /* it reads flags, and may do nothing */
} Effects;

/* Returns "symbol+0x10" for an address, or NULL. */
typedef char *AddressNamer(void *user, uint64_t address);

typedef struct Architecture Architecture;
typedef struct Decoder Decoder;

/* `arch` is as the module spells it. NULL if there is no decoder for it. */
Decoder *decoder_new(const char *arch);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

/*
 * Begins a routine. The low half of an address varies only after an instruction that made the high
 * half, so `varying` is right only when a routine is decoded in order.
 */
void decoder_restart(Decoder *decoder);

/* False if the bytes end too soon or are no instruction. `bytes` must outlive the result. */
bool decoder_decode(Decoder *decoder, const uint8_t *bytes, size_t size, uint64_t address,
                    Instruction *instruction);

/* Assembly text, or "?" where no library knows the instruction. `namer` may be NULL. */
char *decoder_text(Decoder *decoder, const Instruction *instruction, AddressNamer *namer,
                   void *user);

/* On a machine with no inference, every register counts as clobbered. */
Effects decoder_effects(Decoder *decoder, const Instruction *instruction);

#endif
