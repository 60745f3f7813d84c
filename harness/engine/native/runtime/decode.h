/* What the translator needs to know of one instruction. It calls Zydis, and nothing else. */
#ifndef ENGINE_NATIVE_RUNTIME_DECODE_H
#define ENGINE_NATIVE_RUNTIME_DECODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    KIND_PLAIN,
    KIND_XSAVE,  /* plain, but for the state components that --cpu hides */
    KIND_REPEAT, /* a string instruction with a `rep` prefix */
    /* Each of the rest ends a block. */
    KIND_JUMP,
    KIND_BRANCH, /* jcc */
    KIND_LOOP,   /* or jrcxz: a branch that has only a short form */
    KIND_XBEGIN,
    KIND_CALL,
    KIND_INDIRECT_JUMP,
    KIND_INDIRECT_CALL,
    KIND_RETURN,
    KIND_SYSCALL,
    KIND_CPUID,
    KIND_XGETBV,
    KIND_REQUEST /* the sequence of <valgrind/valgrind.h>, which counts as one instruction */
} Kind;

enum {
    LONGEST_INSTRUCTION = 19 /* a request */
};

typedef struct {
    uint64_t address;
    const uint8_t *bytes;
    uint64_t target; /* of a direct branch or a %rip-relative operand; for a return, what it pops */
    Kind kind;
    uint8_t length;
    uint8_t opcode;
    /* It cannot be copied: it uses %gs, is a far transfer, may set the trap flag, or is unknown. */
    bool runs_in_place;
    bool reads_clock, reads_noise; /* rdtsc and rdtscp; rdrand and rdseed */
    bool overwrites_flags;
    bool is_rip_relative, is_lea, has_short_address, uses_fs;
    int8_t repeats_while_zero; /* for cmps and scas, 1 or 0; else -1 */
    uint8_t modrm_at, modrm;
    /* The byte with the X and B bits that extend a memory operand, or 0xff; and how to clear them.
     */
    uint8_t extension_at, extension_mask, extension_none;
    uint8_t rex_xb; /* those two bits, as a REX prefix has them */
    uint8_t vvvv;   /* the register of a VEX, XOP or EVEX prefix; 0 if there is none */
} X86Instruction;

/*
 * `bytes` must outlive the result. Bytes that make no whole instruction give one that runs in
 * place, and is as long as any could be. With no bytes, as at a null pointer, that length is 0.
 */
X86Instruction decode_instruction(uint64_t address, const uint8_t *bytes, size_t size);

#endif
