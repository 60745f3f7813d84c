/*
 * The code that is generated around the program's instructions. None of it changes the program's
 * flags or registers for good, or writes below its stack pointer, but for a call's return address.
 */
#ifndef ENGINE_NATIVE_RUNTIME_SEQUENCES_H
#define ENGINE_NATIVE_RUNTIME_SEQUENCES_H

#include "engine/native/runtime/cache.h"
#include "engine/native/runtime/decode.h"

/* Where the translation of one instruction goes. */
typedef struct {
    Cache *cache;
    Block *block; /* NULL if nothing is being counted */
    Point point;  /* the thread's state before the instruction */
} Spot;

void emit_point(const Spot *spot);

/* The start of an entry for a thread that is on the runtime's stack. */
void emit_stack_entry(Emitter *out);

void emit_counter(Cache *cache, const Block *block, bool flags_are_dead);

/* Sends a thread on to a new copy if the bytes at `address` are no longer `bytes`. */
void emit_check(const Spot *spot, uint64_t address, const uint8_t *bytes, size_t size);

void emit_repeat(const Spot *spot, const X86Instruction *instruction);
void emit_masked_xsave(const Spot *spot, const X86Instruction *instruction, uint32_t components);

/* Leaves for the runtime. */
void emit_exit(Cache *cache, Emitter *out, ExitSite site);

/* Aims the field of a branch at the copy of `target`, or at an exit that will. */
void emit_link(Cache *cache, uint8_t *field, uint64_t target);

/* A jump that the follower must hear of. */
void emit_followed_jump(Cache *cache, Emitter *out, Block *from, uint64_t target, bool is_to_stub);

void emit_push_address(const Spot *spot, uint64_t address);

/* These two count their block. It is no stub and no exit, and the call's function keeps its stack.
 */
void emit_plain_call(const Spot *spot, const X86Instruction *call);
void emit_plain_return(const Spot *spot);

/* `way_back` is where its gate returns to. */
void patch_plain_call(uint8_t *way_back, uint32_t function, uint32_t edge, const uint8_t *entry);

/* Each of these three ends where the call returns to, and is for counted code. */
void emit_direct_call(const Spot *spot, const X86Instruction *call, bool is_to_stub);
void emit_indirect_call(const Spot *spot, const X86Instruction *call);
void emit_call_through_stub(const Spot *spot, const X86Instruction *call, Block *stub,
                            uint64_t slot);

/* Also serves an indirect call in code that is not counted. */
void emit_indirect_jump(const Spot *spot, const X86Instruction *jump);
void emit_return(const Spot *spot, const X86Instruction *instruction);

/* Lets the jumps of `from`'s function find `entry` by themselves. */
void emit_table_entry(Cache *cache, const Block *from, uint64_t target, const uint8_t *entry);

#endif
