#include "engine/native/runtime/sequences.h"

#include "engine/native/runtime/copy.h"

enum {
    OPERATION_ADD_TO_MEMORY = 0x01,
    OPERATION_INCREMENT = 0xff,
    OPERATION_ADD_BYTE = 0x83,
    ZERO_FLAG_IN_AH = 0x40
};

void emit_point(const Spot *spot)
{
    cache_add_point(spot->cache, spot->cache->hot.at, spot->point);
}

/* For an instruction that may fault while %rax is borrowed. */
static void emit_point_with_rax_aside(const Spot *spot)
{
    Spot aside = *spot;
    aside.point.has_rax_aside = true;
    emit_point(&aside);
}

void emit_stack_entry(Emitter *out)
{
    emit_load(out, RSP, GS_SP);
}

/* mov gs:[SP], rsp; mov rsp, gs:[STACK] */
static void emit_change_of_stack(Emitter *out)
{
    emit_store(out, GS_SP, RSP);
    emit_load(out, RSP, GS_STACK);
}

static void emit_push(Emitter *out, uint32_t value)
{
    EMIT(out, 0x68);
    emit_32(out, value);
}

/* (change stacks); push SITE */
static ExitSite *emit_site(Cache *cache, Emitter *out, ExitSite model)
{
    ExitSite *site = cache_add_site(cache, model);
    emit_change_of_stack(out);
    emit_push(out, (uint32_t)site_name(site));
    return site;
}

void emit_exit(Cache *cache, Emitter *out, ExitSite site)
{
    emit_site(cache, out, site);
    emit_call(out, gate_exit);
}

static uint32_t count_of(const Block *block)
{
    return token_block(block->token) * (uint32_t)sizeof(uint64_t);
}

/* Each addition waits for the last one to the same word, so neighbours take different words. */
static uint32_t clock_of(const Block *block)
{
    return (COUNT_CLOCK + token_block(block->token) % CLOCK_WORDS) * (uint32_t)sizeof(uint64_t);
}

/*
 * What tally_count does:      or, where the flags matter:
 *     inc gs:[COUNT]              mov gs:[RAX], rax
 *     add gs:[CLOCK], N           mov rax, gs:[COUNT]; lea rax, [rax + 1]; mov gs:[COUNT], rax
 *                                 mov rax, gs:[CLOCK]; lea rax, [rax + N]; mov gs:[CLOCK], rax
 *                                 mov rax, gs:[RAX]
 */
void emit_counter(Cache *cache, const Block *block, bool flags_are_dead)
{
    Emitter *out = &cache->hot;
    if (flags_are_dead) {
        emit_with_gs(out, OPERATION_INCREMENT, 0, count_of(block));
        emit_with_gs(out, OPERATION_ADD_BYTE, 0, clock_of(block));
        EMIT(out, block->record.instructions);
        return;
    }
    emit_store(out, GS_RAX, RAX);
    for (unsigned is_clock = 0; is_clock < 2; is_clock++) {
        uint32_t word = is_clock ? clock_of(block) : count_of(block);
        emit_load(out, RAX, word);
        EMIT(out, 0x48, 0x8d, 0x40, is_clock ? block->record.instructions : 1);
        emit_store(out, word, RAX);
    }
    emit_load(out, RAX, GS_RAX);
}

static void emit_check_end(Emitter *out)
{
    emit_flags_from_ax(out);
    emit_load(out, RAX, GS_RAX);
    emit_load(out, RCX, GS_SPARE);
}

/*
 *     nop                         ; becomes a jump to the new copy
 *     mov gs:[SPARE], rcx         ; and the flags go to ax, since new code may need them
 *     movabs rcx, ADDRESS
 *     cmp dword [rcx + 0], BYTES  ; and so on
 *     jne stale
 */
void emit_check(const Spot *spot, uint64_t address, const uint8_t *bytes, size_t size)
{
    Cache *cache = spot->cache;
    Emitter *out = &cache->hot;
    uint8_t *stale = cache->cold.at;
    emit_check_end(&cache->cold);
    emit_exit(cache, &cache->cold,
              (ExitSite){.target = address, .patch = out->at, .kind = EXIT_STALE});

    EMIT(out, 0x0f, 0x1f, 0x44, 0x00, 0x00);
    emit_store(out, GS_SPARE, RCX);
    emit_store(out, GS_RAX, RAX);
    emit_flags_to_ax(out);
    emit_constant(out, RCX, address);
    Spot reading = *spot;
    reading.point.borrowed = RCX + 1;
    reading.point.has_rax_aside = reading.point.has_flags_aside = true;
    /* Each read is aligned, since the program may have the processor's alignment check on. */
    for (size_t at = 0, width; at < size; at += width) {
        for (width = 4; (address + at) % width || at + width > size;)
            width /= 2;
        if (!at || (address + at) % PAGE == 0) /* the first read of a page may fault */
            emit_point(&reading);
        if (width == 2)
            EMIT(out, 0x66);
        EMIT(out, width == 1 ? 0x80 : 0x81, at <= INT8_MAX ? 0x79 : 0xb9);
        emit_data(out, &at, at <= INT8_MAX ? 1 : 4);
        emit_data(out, bytes + at, width);
        EMIT(out, 0x0f, 0x85);
        emit_field(out, stale);
    }
    emit_check_end(out);
}

/*
 * N rounds count N + 1, or N if a comparison has ended them.
 *     mov gs:[RCX], rcx
 *     rep ...
 *     (save rax and the flags)
 *     mov rax, gs:[RCX]; sub rax, rcx
 *     jz more; test SAVED_FLAGS, ZF; jCC enough   ; only for cmps and scas
 * more:    inc rax
 * enough:  add gs:[COUNT], rax; add gs:[CLOCK], rax
 */
void emit_repeat(const Spot *spot, const X86Instruction *instruction)
{
    Emitter *out = &spot->cache->hot;
    Spot repeating = *spot;
    repeating.point.is_repeat = true;
    emit_store(out, GS_RCX, RCX);
    emit_point(&repeating);
    emit_data(out, instruction->bytes, instruction->length);
    if (!spot->block)
        return;
    emit_store(out, GS_RAX, RAX);
    emit_flags_to_ax(out);
    emit_store(out, GS_SPARE, RAX);
    emit_load(out, RAX, GS_RCX);
    EMIT(out, instruction->has_short_address ? 0x40 : 0x48, 0x29, 0xc8);
    if (instruction->repeats_while_zero >= 0) {
        EMIT(out, 0x74, 11, 0x65, 0xf6, 0x04, 0x25);
        emit_32(out, GS_SPARE + 1);
        EMIT(out, ZERO_FLAG_IN_AH, instruction->repeats_while_zero ? 0x74 : 0x75, 3);
    }
    EMIT(out, 0x48, 0xff, 0xc0);
    emit_with_gs(out, OPERATION_ADD_TO_MEMORY, RAX, count_of(spot->block));
    emit_with_gs(out, OPERATION_ADD_TO_MEMORY, RAX, clock_of(spot->block));
    emit_load(out, RAX, GS_SPARE);
    emit_flags_from_ax(out);
    emit_load(out, RAX, GS_RAX);
}

/*
 * The program has made room only for the state that cpuid told it of.
 *     mov gs:[RAX], rax
 *     (eax &= COMPONENTS, with the flags kept)
 *     xsave ...
 *     mov rax, gs:[RAX]
 */
void emit_masked_xsave(const Spot *spot, const X86Instruction *instruction, uint32_t components)
{
    enum {
        OPERATION_AND = 0x81,
        AND_EXTENSION = 4
    };
    Emitter *out = &spot->cache->hot;
    emit_store(out, GS_RAX, RAX);
    emit_store(out, GS_RDX, RAX);
    emit_flags_to_ax(out);
    emit_with_gs(out, OPERATION_AND, AND_EXTENSION, GS_RDX);
    emit_32(out, components);
    emit_flags_from_ax(out);
    emit_load(out, RAX, GS_RDX);
    emit_point_with_rax_aside(spot);
    copy_instruction(out, instruction, false);
    emit_load(out, RAX, GS_RAX);
}

void emit_link(Cache *cache, uint8_t *field, uint64_t target)
{
    const uint8_t *known = map_get(&cache->entries, target);
    aim(field, known ? known : cache->cold.at);
    if (!known)
        emit_exit(cache, &cache->cold,
                  (ExitSite){.target = target, .patch = field, .kind = EXIT_LINK});
}

/*
 *     (site); call gate_jump
 *     jmp TARGET            ; the gate declines until this has been aimed
 */
void emit_followed_jump(Cache *cache, Emitter *out, Block *from, uint64_t target, bool is_to_stub)
{
    ExitSite *site = emit_site(cache, out, (ExitSite){from, target, .kind = EXIT_JUMP});
    emit_call(out, block_is_stub(from) || from->is_exit ? gate_exit
                   : is_to_stub                         ? gate_jump_to_stub
                                                        : gate_jump);
    site->patch = emit_jump(out, out->at);
}

/* push ADDRESS, or push [rip + copy of it] */
void emit_push_address(const Spot *spot, uint64_t address)
{
    Emitter *out = &spot->cache->hot;
    if (fits_32(address)) {
        emit_push(out, (uint32_t)address);
    } else {
        EMIT(out, 0xff, 0x35);
        emit_field(out, cache_add_data(spot->cache, &address, sizeof address));
    }
}

/*
 * The program's stack gets the program's return address. The real call, on the runtime's stack, is
 * there so that the processor predicts the return.
 *     push RETURN_ADDRESS
 *     (change stacks); push FUNCTION; push EDGE; push TOKEN
 *     call gate_call        ; which declines until EDGE has been filled in
 *     call TARGET
 */
void emit_plain_call(const Spot *spot, const X86Instruction *call)
{
    Emitter *out = &spot->cache->hot;
    emit_push_address(spot, call->address + call->length);
    emit_change_of_stack(out);
    emit_room_to_patch(out, 6, sizeof(uint32_t), 32);
    emit_push(out, 0);
    emit_push(out, NO_EDGE);
    emit_push(out, (uint32_t)spot->block->token);
    emit_call(out, gate_call);
    emit_call(out, out->at);
}

void patch_plain_call(uint8_t *way_back, uint32_t function, uint32_t edge, const uint8_t *entry)
{
    enum {
        EACH = 5,
        OPCODE = 1
    };
    typedef uint32_t __attribute__((aligned(1), may_alias)) Field;
    volatile Field *edge_field = (Field *)(way_back - 3 * EACH + OPCODE);
    if (*edge_field)
        return;
    *(volatile Field *)(way_back - 4 * EACH + OPCODE) = function;
    aim(way_back + OPCODE, entry);
    *edge_field = edge;
}

/* pop gs:[TARGET]; (change stacks); push TOKEN; jmp gate_return */
void emit_plain_return(const Spot *spot)
{
    Emitter *out = &spot->cache->hot;
    emit_with_gs(out, 0x8f, 0, GS_TARGET);
    emit_change_of_stack(out);
    emit_push(out, (uint32_t)spot->block->token);
    emit_jump(out, gate_return);
}

/*
 *     push RETURN_ADDRESS
 *     (site); call gate_careful_call
 *     call TARGET           ; the gate declines until this has been aimed
 */
void emit_direct_call(const Spot *spot, const X86Instruction *call, bool is_to_stub)
{
    Emitter *out = &spot->cache->hot;
    emit_push_address(spot, call->address + call->length);
    ExitSite *site =
        emit_site(spot->cache, out, (ExitSite){spot->block, call->target, .kind = EXIT_CALL});
    emit_call(out, block_is_stub(spot->block) ? gate_exit
                   : is_to_stub               ? gate_call_stub
                                              : gate_careful_call);
    site->patch = emit_call(out, out->at);
}

/* Leaves the target of `branch`, or else the word at `slot`, in %rax, and %rax in GS_RAX. */
static void emit_target_to_rax(const Spot *spot, const X86Instruction *branch, uint64_t slot)
{
    Emitter *out = &spot->cache->hot;
    emit_store(out, GS_RAX, RAX);
    emit_point_with_rax_aside(spot);
    if (slot)
        copy_word_to_rax(out, slot);
    else
        copy_operand_to_rax(out, branch);
}

/* The same, into GS_TARGET, and with %rax as it was. */
static void emit_target(const Spot *spot, const X86Instruction *branch, uint64_t slot)
{
    Emitter *out = &spot->cache->hot;
    if (!slot && branch->modrm >> 6 == 3) {
        emit_store(out, GS_TARGET, (branch->modrm & 7U) | (branch->rex_xb & 1U) << 3);
        return;
    }
    emit_target_to_rax(spot, branch, slot);
    emit_store(out, GS_TARGET, RAX);
    emit_load(out, RAX, GS_RAX);
}

/*
 *     (target); push RETURN_ADDRESS
 *     (site); push BLOCK; call gate_indirect_call
 *     call gs:[NEXT]
 */
void emit_call_through_stub(const Spot *spot, const X86Instruction *call, Block *stub,
                            uint64_t slot)
{
    Emitter *out = &spot->cache->hot;
    emit_target(spot, call, slot);
    emit_point(spot);
    emit_push_address(spot, call->address + call->length);
    emit_site(spot->cache, out, (ExitSite){spot->block, .stub = stub, .kind = EXIT_INDIRECT_CALL});
    if (!block_is_stub(spot->block))
        emit_push(out, token_block(spot->block->token));
    emit_call(out, block_is_stub(spot->block) ? gate_exit : gate_indirect_call);
    emit_with_gs(out, 0xff, 2, GS_NEXT);
}

void emit_indirect_call(const Spot *spot, const X86Instruction *call)
{
    emit_call_through_stub(spot, call, NULL, 0);
}

/*
 * With the target in %rax. No instruction here or in a table's entry touches the flags.
 *     mov gs:[RCX], rcx; mov gs:[RDX], rdx; mov gs:[SITE], SITE
 *     movabs rdx, SALT; lea rax, [rax + rdx]
 *     movzx ecx, byte gs:[HAS_ORDER]; jrcxz +5; jmp gate_table_miss   ; only if nothing is counted
 *     movzx ecx, ax
 *     lea rdx, [rip + TABLE]
 *     jmp [rdx + rcx * 8]
 */
static void emit_table_jump(const Spot *spot)
{
    Cache *cache = spot->cache;
    Emitter *out = &cache->hot;
    emit_store(out, GS_RCX, RCX);
    emit_store(out, GS_RDX, RDX);
    emit_store_constant(
        out, GS_SITE,
        site_name(cache_add_site(cache, (ExitSite){spot->block, .kind = EXIT_TABLE_JUMP})));
    emit_constant(out, RDX, table_salt(spot->block));
    EMIT(out, 0x48, 0x8d, 0x04, 0x10);
    if (!cache->counts) {
        EMIT(out, 0x65, 0x0f, 0xb6, 0x0c, 0x25);
        emit_32(out, GS_ATTENTION + offsetof(Attention, has_order));
        EMIT(out, 0xe3, 5);
        emit_jump(out, gate_table_miss);
    }
    EMIT(out, 0x0f, 0xb7, 0xc8, 0x48, 0x8d, 0x15);
    emit_field(out, cache->table);
    EMIT(out, 0xff, 0x24, 0xca);
}

/*
 *     movabs rcx, -KEY; lea rcx, [rcx + rax]
 *     jrcxz found
 *     jmp NEXT_ENTRY
 * found:  (put rax, rcx and rdx back); jmp ENTRY
 */
void emit_table_entry(Cache *cache, const Block *from, uint64_t target, const uint8_t *entry)
{
    Emitter *out = &cache->hot;
    const uint8_t **slot = &cache->table[target % TABLE_SLOTS], *start = out->at;
    emit_constant(out, RCX, -(target + table_salt(from)));
    EMIT(out, 0x48, 0x8d, 0x0c, 0x01, 0xe3, 5);
    emit_jump(out, *slot);
    emit_load(out, RAX, GS_RAX);
    emit_load(out, RCX, GS_RCX);
    emit_load(out, RDX, GS_RDX);
    emit_jump(out, entry);
    __atomic_store_n(slot, start, __ATOMIC_RELEASE);
}

/*
 * A jump within a function goes through the table. One that always leaves its function:
 *     (target); (site); call gate_indirect_jump
 *     jmp gs:[NEXT]
 */
void emit_indirect_jump(const Spot *spot, const X86Instruction *jump)
{
    Emitter *out = &spot->cache->hot;
    Block *block = spot->block;
    if (block && (block_is_stub(block) || block->is_exit || jump->is_rip_relative)) {
        emit_target(spot, jump, 0);
        emit_site(spot->cache, out, (ExitSite){block, .kind = EXIT_INDIRECT_JUMP});
        emit_call(out, block->is_exit ? gate_exit : gate_indirect_jump);
        emit_with_gs(out, 0xff, 4, GS_NEXT);
        return;
    }
    emit_target_to_rax(spot, jump, 0);
    if (jump->kind == KIND_INDIRECT_CALL) {
        emit_point_with_rax_aside(spot);
        emit_push_address(spot, jump->address + jump->length);
    }
    emit_table_jump(spot);
}

/*
 *     pop gs:[TARGET]
 *     lea rsp, [rsp + ARGUMENTS]
 *     (site); jmp gate_return_popping
 */
void emit_return(const Spot *spot, const X86Instruction *instruction)
{
    Emitter *out = &spot->cache->hot;
    Block *block = spot->block;
    emit_with_gs(out, 0x8f, 0, GS_TARGET);
    if (instruction->target) {
        EMIT(out, 0x48, 0x8d, 0xa4, 0x24);
        emit_32(out, (uint32_t)instruction->target);
    }
    ExitSite site = {block, instruction->target, .kind = EXIT_RETURN};
    if (!block) {
        emit_store(out, GS_RAX, RAX);
        emit_load(out, RAX, GS_TARGET);
        emit_table_jump(spot);
    } else if (block_is_stub(block) || block->is_exit) {
        emit_exit(spot->cache, out, site);
    } else {
        emit_site(spot->cache, out, site);
        emit_jump(out, gate_return_popping);
    }
}
