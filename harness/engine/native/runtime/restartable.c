#include "engine/native/runtime/restartable.h"

#include "engine/native/runtime/copy.h"
#include "engine/native/runtime/sequences.h"
#include "engine/probe/channel.h"

enum {
    DESCRIPTION_ALIGNMENT = 32,
    FURTHEST_START = 256, /* from the instruction that takes the description's address */
    LONGEST_SEQUENCE = 512,
    RSEQ_CS_OFFSET = 8
};

static Map known; /* Restartable, by start */
static uint64_t last_start;

/* lea REG, [rip + X], or in a program that is no PIE, a mov of a constant. */
static uint64_t address_taken_by(const X86Instruction *instruction)
{
    uint32_t constant = 0;
    if (instruction->is_lea && instruction->is_rip_relative)
        return instruction->target;
    if (instruction->address <= UINT32_MAX && instruction->length >= 5 &&
        (instruction->opcode == 0xc7 || (instruction->opcode & 0xf8) == 0xb8))
        __builtin_memcpy(&constant, instruction->bytes + instruction->length - sizeof constant,
                         sizeof constant);
    return constant > instruction->address ? constant : 0;
}

/* Most numbers are no address, and this costs less than a fault. */
static bool is_readable(uint64_t address)
{
    enum {
        NO_SUCH_OPERATION = -1
    };
    return OWN_CALL(SYS_rt_sigprocmask, NO_SUCH_OPERATION, (long)address, 0, sizeof(uint64_t)) ==
           -EINVAL;
}

void restartable_notice(const Reading *reading)
{
    const Thread *thread = this_thread();
    for (unsigned i = 0; thread->rseq && i < reading->count; i++) {
        const X86Instruction *instruction = &reading->instructions[i];
        uint64_t address = address_taken_by(instruction);
        Restartable found;
        uint32_t signature;
        if (!address || address % DESCRIPTION_ALIGNMENT || !is_readable(address) ||
            !read_program(&found, address, sizeof found) || found.version ||
            found.start - instruction->address - 1 >= FURTHEST_START ||
            !is_readable(found.abort - sizeof signature) ||
            !read_program(&signature, found.abort - sizeof signature, sizeof signature) ||
            signature != thread->rseq_signature)
            continue;
        Restartable *kept = map_get(&known, found.start);
        if (!kept)
            map_put(&known, &channel_memory, found.start,
                    kept = channel_memory.allocate(sizeof *kept));
        *kept = found;
        last_start = found.start;
    }
}

const Restartable *restartable_at(uint64_t address)
{
    return map_get(&known, address);
}

uint64_t restartable_next_start(uint64_t address)
{
    return last_start > address ? last_start : UINT64_MAX;
}

/*
 *     SIGNATURE
 * abort:  (exit)
 *     ...
 *     mov gs:[RAX], rax; mov gs:[RCX], rcx
 *     mov rax, gs:[STACK]; mov rax, [rax + RSEQ]   ; the thread's area
 *     lea rcx, [rip + DESCRIPTION]
 *     mov gs:[BORROWED], ...
 *     mov [rax + 8], rcx
 * start:  mov rax, gs:[RAX]; mov rcx, gs:[RCX]; mov gs:[BORROWED], 0
 */
static Restartable *emit_start(Cache *cache, const Restartable *sequence)
{
    Emitter *out = &cache->hot;
    cache->data += -(uintptr_t)cache->data % DESCRIPTION_ALIGNMENT;
    Restartable *copy = cache_add_data(cache, sequence, sizeof *sequence);
    emit_32(&cache->cold, this_thread()->rseq_signature);
    copy->abort = (uintptr_t)cache->cold.at;
    emit_exit(cache, &cache->cold, (ExitSite){.target = sequence->abort, .kind = EXIT_ABORT});

    emit_store(out, GS_RAX, RAX);
    emit_store(out, GS_RCX, RCX);
    emit_load(out, RAX, GS_STACK);
    EMIT(out, 0x48, 0x8b, 0x80);
    emit_32(out, offsetof(Thread, rseq) - offsetof(Thread, is_held));
    EMIT(out, 0x48, 0x8d, 0x0d);
    emit_field(out, copy);
    emit_store_constant(out, GS_BORROWED, BORROWED_RAX_AND_RCX);
    EMIT(out, 0x48, 0x89, 0x48, RSEQ_CS_OFFSET);
    copy->start = (uintptr_t)out->at;
    emit_load(out, RAX, GS_RAX);
    emit_load(out, RCX, GS_RCX);
    emit_store_constant(out, GS_BORROWED, 0);
    return copy;
}

bool restartable_copy(Cache *cache, const Restartable *sequence)
{
    static uint8_t bytes[LONGEST_SEQUENCE];
    static uint8_t *copies[LONGEST_SEQUENCE], *fields[LONGEST_SEQUENCE]; /* by offset */
    static uint64_t targets[LONGEST_SEQUENCE];
    size_t length = sequence->length;
    if (length > sizeof bytes || !read_program(bytes, sequence->start, length))
        return false;
    __builtin_memset(copies, 0, sizeof copies);
    __builtin_memset(fields, 0, sizeof fields);
    Emitter *out = &cache->hot;
    Restartable *copy = emit_start(cache, sequence);
    uint8_t *end = out->at;
    for (size_t at = 0; at < length;) {
        X86Instruction instruction =
            decode_instruction(sequence->start + at, bytes + at, length - at);
        Kind kind = instruction.kind;
        if (instruction.runs_in_place || kind > KIND_BRANCH)
            return false;
        copies[at] = out->at;
        end = NULL;
        if (kind == KIND_JUMP || kind == KIND_BRANCH) {
            emit_room_to_patch(out, kind == KIND_JUMP ? 1 : 2, 4, 32);
            emit_data(out,
                      kind == KIND_JUMP ? (const uint8_t[]){0xe9}
                                        : (const uint8_t[]){0x0f, 0x80 | (instruction.opcode & 15)},
                      kind == KIND_JUMP ? 1 : 2);
            fields[at] = emit_field(out, out->at);
            targets[at] = instruction.target;
        } else {
            Borrowing borrowing = copy_instruction(out, &instruction, true);
            /* The last instruction commits, and nothing after it may be aborted. */
            end = borrowing.at ? borrowing.at + instruction.length - 3 : NULL;
        }
        end = end ? end : out->at;
        at += instruction.length;
    }
    copy->length = (uintptr_t)end - copy->start;
    for (size_t at = 0; at < length; at++) {
        uint64_t offset = targets[at] - sequence->start;
        if (fields[at] && offset < length && copies[offset])
            aim(fields[at], copies[offset]);
        else if (fields[at])
            emit_link(cache, fields[at], targets[at]);
    }
    return true;
}
