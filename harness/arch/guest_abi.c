#include "arch/guest_abi.h"

#include "arch/architecture.h"
#include "util/bytes.h"

/* Unasked: set_robust_list and rseq, as on every machine, and riscv_hwprobe. */
const LimitedSyscalls generic_limited_syscalls = {.clone = 220,
                                                  .unshare = 97,
                                                  .prctl = 167,
                                                  .seccomp = 277,
                                                  .setrlimit = 164,
                                                  .prlimit = 261,
                                                  .kill = 129,
                                                  .tgkill = 131,
                                                  .sigqueue = 138,
                                                  .unasked = {99, 293, 258}};

const GuestAbi *guest_abi_find(const char *arch)
{
    const Architecture *architecture = architecture_find(arch);
    return architecture ? architecture->guest : NULL;
}

Syscall guest_abi_syscall(const GuestAbi *abi, int64_t number)
{
    Syscall call = 0;
    while (call < SYSCALL_OTHER && (number < 0 || abi->syscalls[call] != number))
        call++;
    return call;
}

BlockReading guest_block_read_end(const GuestBlock *block, Decoder *decoder)
{
    size_t length = block->lengths[block->count - 1], at = block->size - length;
    Instruction last;
    if (!decoder_decode(decoder, block->bytes + at, length, block->address + at, &last))
        return (BlockReading){0};
    bool is_direct = last.flow == FLOW_CALL || last.flow == FLOW_JUMP;
    return (BlockReading){
        .flow = last.flow, .conditional = last.conditional, .target = is_direct ? last.target : 0};
}

uint32_t guest_block_word(const GuestBlock *block, size_t back, bool big_endian)
{
    if (back >= block->count)
        return 0;
    size_t at = block->size;
    for (size_t i = 0; i <= back; i++)
        at -= block->lengths[block->count - 1 - i];
    return (uint32_t)bytes_read(block->bytes + at, block->lengths[block->count - 1 - back],
                                big_endian);
}

BlockReading guest_abi_read_block(const GuestAbi *abi, const GuestBlock *block)
{
    BlockReading reading =
        abi->read_block ? abi->read_block(block) : guest_block_read_end(block, block->decoder);
    if (reading.flow == FLOW_CALL && reading.target == block->address + block->size &&
        !block->ends_function)
        reading.flow = FLOW_NEXT; /* it only reads the pc */
    reading.is_stub |= block->context & CONTEXT_STUB;
    if (reading.is_stub && reading.flow == FLOW_NEXT)
        reading.at_end |= CONTEXT_STUB;
    return reading;
}

bool guest_abi_accesses_pointer(const GuestAbi *abi, Decoder *decoder,
                                const Instruction *instruction, bool store, int64_t *offset)
{
    Effects effects = decoder_effects(decoder, instruction);
    Place place = store ? effects.moves[0].to : effects.moves[0].from;
    if (!store && !place.in_memory && abi->int_loaded_by)
        place = abi->int_loaded_by(
            (uint32_t)bytes_read(instruction->bytes, instruction->length, abi->big_endian));
    *offset = place.offset;
    return place.in_memory && place.reg != abi->sp;
}
