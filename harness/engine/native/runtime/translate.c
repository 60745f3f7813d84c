#include "engine/native/runtime/translate.h"

#include "engine/native/runtime/blocks.h"
#include "engine/native/runtime/copy.h"
#include "engine/native/runtime/cpu.h"
#include "engine/native/runtime/dispatch.h"
#include "engine/native/runtime/restartable.h"
#include "engine/native/runtime/sequences.h"
#include "engine/probe/channel.h"

enum {
    MOST_BLOCKS = 16 /* in one translation: the further on, the less likely that it ever runs */
};

typedef struct {
    Cache *cache;
    Reading reading;
    Spot spot;
    bool ends_plainly; /* with a call or return whose gate also counts the block */
    bool goes_on;      /* at the end of the block, with no jump yet emitted */
    /* The calls so far, and where each returns to in the cache. */
    Block *calls[MOST_BLOCKS];
    uint8_t *landings[MOST_BLOCKS];
    unsigned call_count;
} Translation;

Site translate_find_site(uint64_t address)
{
    return blocks_find_place(address).site;
}

static bool is_stub(Site site)
{
    return site.function->id == FUNCTION_STUB;
}

/* The site of `target` if the follower must hear of a jump to it; else one with no function. */
static Site followed_target(const Translation *translation, uint64_t target)
{
    const Block *from = translation->spot.block;
    const CodePlace *place = &translation->reading.place;
    if (!from || (!from->is_exit && target >= place->start && target < place->end))
        return (Site){0};
    Site to = translate_find_site(target);
    return from->is_exit || to.function != from->function ? to : (Site){0};
}

/* `opcode` is that of a branch with a 32-bit field. */
static void emit_branch(Translation *translation, const uint8_t *opcode, size_t size,
                        uint64_t target)
{
    Cache *cache = translation->cache;
    Site followed = followed_target(translation, target);
    if (followed.function && opcode[0] == 0xe9) {
        emit_followed_jump(cache, &cache->hot, translation->spot.block, target, is_stub(followed));
        return;
    }
    emit_room_to_patch(&cache->hot, size, sizeof(uint32_t), 32);
    emit_data(&cache->hot, opcode, size);
    uint8_t *field = emit_field(&cache->hot, cache->cold.at);
    if (followed.function)
        emit_followed_jump(cache, &cache->cold, translation->spot.block, target, is_stub(followed));
    else
        emit_link(cache, field, target);
}

static void emit_plain_jump(Translation *translation, uint64_t target)
{
    emit_branch(translation, (const uint8_t[]){0xe9}, 1, target);
    translation->goes_on = false;
}

/* loop +2; jmp past; (jump to the target); past: */
static void emit_loop(Translation *translation, const X86Instruction *loop)
{
    Emitter *out = &translation->cache->hot;
    emit_data(out, loop->bytes, loop->length - 1U);
    EMIT(out, 2, 0xeb, 0);
    uint8_t *skipped = out->at;
    emit_plain_jump(translation, loop->target);
    skipped[-1] = (uint8_t)(out->at - skipped);
    translation->goes_on = true;
}

/* The usual PLT stub, "[endbr64] jmp [rip + SLOT]", is counted and followed along with its call. */
static bool emit_call_if_through_plt(Translation *translation, const X86Instruction *call)
{
    static Reading stub;
    blocks_read(&stub, call->target, UINT64_MAX);
    const X86Instruction *jump = reading_last(&stub);
    bool is_usual = !stub.range.is_checked && jump->kind == KIND_INDIRECT_JUMP &&
                    jump->is_rip_relative && !jump->runs_in_place && !jump->uses_fs &&
                    (stub.count == 1 ||
                     (stub.count == 2 && __builtin_memcmp(stub.bytes, "\xf3\x0f\x1e\xfa", 4) == 0));
    Block *block = is_usual ? blocks_describe(&stub) : NULL;
    if (block)
        emit_call_through_stub(&translation->spot, call, block, jump->target);
    return block;
}

static void emit_any_call(Translation *translation, const X86Instruction *call)
{
    const Spot *spot = &translation->spot;
    bool is_direct = call->kind == KIND_CALL;
    if (is_direct && (!spot->block || reading_only_reads_pc(&translation->reading))) {
        emit_push_address(spot, translation->reading.end);
        emit_plain_jump(translation, call->target);
        return;
    }
    if (!spot->block) {
        emit_indirect_jump(spot, call);
        translation->goes_on = false;
        return;
    }
    bool is_to_stub =
        is_direct && !translation->ends_plainly && is_stub(translate_find_site(call->target));
    if (translation->ends_plainly)
        emit_plain_call(spot, call);
    else if (!is_direct)
        emit_indirect_call(spot, call);
    else if (!is_to_stub || !emit_call_if_through_plt(translation, call))
        emit_direct_call(spot, call, is_to_stub);
    translation->calls[translation->call_count] = spot->block;
    translation->landings[translation->call_count++] = translation->cache->hot.at;
    emit_stack_entry(&translation->cache->hot);
    translation->spot.block = NULL; /* a return needs no event of a jump, wherever it leads */
}

static void emit_exit_for(Translation *translation, ExitKind kind, uint64_t target)
{
    enum {
        POPF = 0x9d,
        IRET = 0xcf
    };
    uint8_t opcode = reading_last(&translation->reading)->opcode;
    emit_exit(translation->cache, &translation->cache->hot,
              (ExitSite){translation->spot.block, target,
                         .falls_out = target >= translation->reading.place.end,
                         .loads_flags = opcode == POPF || opcode == IRET, .kind = kind});
    translation->goes_on = false;
}

static void emit_copy(Translation *translation, const X86Instruction *instruction)
{
    Borrowing borrowing = copy_instruction(&translation->cache->hot, instruction, false);
    Point point = translation->spot.point;
    point.borrowed = borrowing.borrowed + 1;
    if (borrowing.at)
        cache_add_point(translation->cache, borrowing.at, point);
}

static void emit_instruction(Translation *translation, const X86Instruction *instruction)
{
    const Spot *spot = &translation->spot;
    if (instruction->runs_in_place) {
        emit_exit_for(translation, EXIT_IN_PLACE, instruction->address);
        return;
    }
    switch (instruction->kind) {
    case KIND_PLAIN:
        return emit_copy(translation, instruction);
    case KIND_XSAVE:
        return emit_masked_xsave(spot, instruction, cpu_state_components());
    case KIND_REPEAT:
        return emit_repeat(spot, instruction);
    case KIND_XBEGIN: /* a transaction may always abort, and this one does: mov eax, 0 */
        EMIT(&translation->cache->hot, 0xb8, 0, 0, 0, 0);
        return emit_plain_jump(translation, instruction->target);
    case KIND_JUMP:
        return emit_plain_jump(translation, instruction->target);
    case KIND_BRANCH:
        return emit_branch(translation, (const uint8_t[]){0x0f, 0x80 | (instruction->opcode & 15)},
                           2, instruction->target);
    case KIND_LOOP:
        return emit_loop(translation, instruction);
    case KIND_CALL:
    case KIND_INDIRECT_CALL:
        return emit_any_call(translation, instruction);
    case KIND_INDIRECT_JUMP:
        translation->goes_on = false;
        return emit_indirect_jump(spot, instruction);
    case KIND_RETURN:
        translation->goes_on = false;
        return translation->ends_plainly ? emit_plain_return(spot) : emit_return(spot, instruction);
    case KIND_SYSCALL:
        return emit_exit_for(translation, EXIT_SYSCALL, translation->reading.end);
    case KIND_CPUID:
        return emit_exit_for(translation, EXIT_CPUID, translation->reading.end);
    case KIND_XGETBV:
        return emit_exit_for(translation, EXIT_XGETBV, translation->reading.end);
    case KIND_REQUEST:
        return emit_exit_for(translation, EXIT_REQUEST, translation->reading.end);
    }
}

/* The index of the first instruction before which the flags are dead; or the count. */
static unsigned first_to_overwrite_flags(const Reading *reading)
{
    unsigned index = 0;
    while (index < reading->count && !reading->instructions[index].overwrites_flags)
        index++;
    return index;
}

/* The runtime counts a request or an instruction in place once it has run, and a `rep` counts
 * itself. */
static bool has_counter(const Reading *reading, const Block *block)
{
    const X86Instruction *last = reading_last(reading);
    return block && block->record.instructions && !last->runs_in_place &&
           last->kind != KIND_REQUEST && last->kind != KIND_REPEAT;
}

static bool ends_plainly(const Reading *reading, const Block *block)
{
    const X86Instruction *last = reading_last(reading);
    if (!block || !has_counter(reading, block) || block_is_stub(block) || block->is_exit)
        return false;
    if (block->flow == FLOW_CALL)
        return !(block->function->traits & TRAIT_LOADS_SP) &&
               !is_stub(translate_find_site(last->target));
    return block->flow == FLOW_RETURN && !last->target;
}

static void emit_block(Translation *translation, Block *block)
{
    Cache *cache = translation->cache;
    const Reading *reading = &translation->reading;
    Spot *spot = &translation->spot;
    *spot = (Spot){cache,
                   block,
                   {.address = reading->address, .block = block ? token_block(block->token) : 0}};
    if (reading->range.is_checked && reading->end > reading->address)
        emit_check(spot, reading->address, reading->bytes, reading->end - reading->address);
    unsigned dead_at = first_to_overwrite_flags(reading),
             counter_at = dead_at < reading->count ? dead_at : 0;
    translation->goes_on = true;
    translation->ends_plainly = ends_plainly(reading, block);
    for (unsigned i = 0; i < reading->count; i++) {
        if (i == counter_at && !translation->ends_plainly && has_counter(reading, block)) {
            emit_counter(cache, block, i == dead_at);
            spot->point.is_counted = true;
        }
        spot->point.address = reading->instructions[i].address;
        spot->point.index = i;
        emit_point(spot);
        emit_instruction(translation, &reading->instructions[i]);
    }
}

static void publish_entry(Cache *cache, uint64_t address, uint8_t *entry)
{
    if (!map_get(&cache->entries, address))
        map_put(&cache->entries, &channel_memory, address, entry);
}

/* Returns the address that follows. */
static uint64_t add_restartable(Translation *translation, const Restartable *sequence)
{
    translation->spot.block = NULL;
    translation->goes_on = true;
    if (!restartable_copy(translation->cache, sequence))
        dispatch_give_up("it has a restartable sequence that cannot be copied");
    return sequence->start + sequence->length;
}

static uint64_t add_block(Translation *translation, uint64_t address)
{
    Reading *reading = &translation->reading;
    blocks_read(reading, address, UINT64_MAX);
    restartable_notice(reading);
    if (restartable_next_start(address) < reading->end)
        blocks_read(reading, address, restartable_next_start(address));
    code_note_translation(reading->place);
    emit_block(translation, translation->cache->counts ? blocks_describe(reading) : NULL);
    return reading->end;
}

static uint8_t *translate_blocks(Cache *cache, uint64_t address)
{
    static Translation translation;
    translation.cache = cache;
    translation.call_count = 0;
    uint64_t addresses[MOST_BLOCKS];
    uint8_t *entries[MOST_BLOCKS];
    unsigned count = 0;
    CodeRange range = mappings_find(address);
    CodePlace place = blocks_find_place(address);
    do {
        if (range.is_checked) /* for the jump that dispatch may put there */
            emit_room_to_patch(&cache->hot, count ? 0 : STACK_ENTRY_SIZE, 5, 8);
        if (!count)
            emit_stack_entry(&cache->hot);
        addresses[count] = address;
        entries[count++] = cache->hot.at;
        const Restartable *sequence = restartable_at(address);
        address =
            sequence ? add_restartable(&translation, sequence) : add_block(&translation, address);
    } while (translation.goes_on && count < MOST_BLOCKS && address < place.end &&
             address < range.end && !map_get(&cache->entries, address));
    if (translation.goes_on)
        emit_plain_jump(&translation, address);
    /* Other threads look these up with no lock, so they come last. */
    for (unsigned i = 0; i < translation.call_count; i++)
        __atomic_store_n(&translation.calls[i]->landing, translation.landings[i], __ATOMIC_RELEASE);
    while (range.is_executable && count--)
        publish_entry(cache, addresses[count], entries[count]);
    if (range.is_executable && map_get(&cache->entries, addresses[0]) == entries[0])
        map_put(&cache->stack_entries, &channel_memory, addresses[0],
                entries[0] - STACK_ENTRY_SIZE);
    return entries[0];
}

/* Zydis is built for a libc: it uses the SSE registers, and reads its stack guard through %fs. */
uint8_t *translate(Cache *cache, uint64_t address)
{
    static _Alignas(16) uint8_t vectors[16][16];
    uint64_t fs_base;
    __asm__ volatile(
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n movaps %%xmm\\n, 16*\\n(%1)\n.endr\n"
        "rdfsbase %0; wrfsbase %1"
        : "=&r"(fs_base)
        : "r"(vectors)
        : "memory");
    uint8_t *entry = translate_blocks(cache, address);
    __asm__ volatile(
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n movaps 16*\\n(%1), %%xmm\\n\n.endr\n"
        "wrfsbase %0"
        :
        : "r"(fs_base), "r"(vectors)
        : "memory");
    return entry;
}
