/* 32-bit ARM, and its second instruction set, Thumb. */
#include "arch/effects.h"
#include "arch/encoding.h"
#include "util/bytes.h"

#include <elf.h>

enum {
    IP = 12,
    SP,
    LR
};

// clang-format off
/* The static linker turns bl into blx when the callee is Thumb code. */
static const Encoding encodings[] = {
    {4, 0xff000000, 0xeb000000, FLOW_CALL, 0, {{0, 24}}, 4, 8, .also_varying = 0x11000000},
    {4, 0xff000000, 0xfa000000, FLOW_CALL, 0, {{0, 24}}, 4, 8, .also_varying = 0x11000000},
    {4, 0xff000000, 0xfb000000, FLOW_CALL, 0, {{0, 24}}, 4, 10, .also_varying = 0x11000000},
    {4, 0xff000000, 0xea000000, FLOW_JUMP, 0, {{0, 24}}, 4, 8},                       /* b */
    {4, 0x0f000000, 0x0a000000, FLOW_JUMP, CONDITIONAL, {{0, 24}}, 4, 8},
    {4, 0x0f000000, 0x0b000000, FLOW_CALL, CONDITIONAL, {{0, 24}}, 4, 8},             /* blne... */
    {4, 0xffffffff, 0xe12fff1e, FLOW_RETURN},                                         /* bx lr */
    {4, 0xffffffff, 0xe1a0f00e, FLOW_RETURN},                                         /* mov pc, lr */
    {4, 0xffff8000, 0xe8bd8000, FLOW_RETURN},                                         /* pop {pc} */
    {4, 0xffffffff, 0xe49df004, FLOW_RETURN},                                         /* pop {pc} */
    {4, 0xfffffff0, 0xe12fff10, FLOW_INDIRECT_JUMP},                                  /* bx */
    {4, 0xfffffff0, 0xe1a0f000, FLOW_INDIRECT_JUMP},                                  /* mov pc */
    {4, 0xfffffff0, 0xe12fff30, FLOW_INDIRECT_CALL},                                  /* blx */
    {4, 0xfc50f000, 0xe410f000, FLOW_INDIRECT_JUMP},                                  /* ldr pc */
    {4, 0xfe108000, 0xe8108000, FLOW_INDIRECT_JUMP},                                  /* ldm {pc} */
    {4, 0x0fffffff, 0x012fff1e, FLOW_RETURN, CONDITIONAL},                            /* bxne lr */
    {4, 0x0fff8000, 0x08bd8000, FLOW_RETURN, CONDITIONAL},                            /* popne */
    {4, 0x0fffffff, 0x049df004, FLOW_RETURN, CONDITIONAL},                            /* popne */
    {4, 0x0fffffff, 0x01a0f00e, FLOW_RETURN, CONDITIONAL},                            /* movne pc, lr */
    {4, 0x0ffffff0, 0x012fff30, FLOW_INDIRECT_CALL, CONDITIONAL},                     /* blxne */
    {4, 0x0ffffff0, 0x012fff10, FLOW_INDIRECT_JUMP, CONDITIONAL},                     /* bxne */
    {4, 0x0ffffff0, 0x01a0f000, FLOW_INDIRECT_JUMP, CONDITIONAL},                     /* movne pc */
    {4, 0xffffffff, 0xe1a0e00f, FLOW_NEXT, SETS_LINK},                                /* mov lr, pc */
    {4, 0xffff0000, 0xe59f0000, FLOW_NEXT, FORWARD, {{0, 12}}, 1, 8},                 /* ldr label */
    {4, 0xffb00000, 0xe3000000, FLOW_NEXT, 0, {{16, 4}, {0, 12}}},                    /* movw, movt */
    {4, 0xffffffff, 0xe320f000, FLOW_NEXT, NO_OP},                                    /* nop */
    {4, 0xffffffff, 0xe1a00000, FLOW_NEXT, NO_OP},                                    /* mov r0, r0 */
    {0}};

/* A 32-bit Thumb instruction is read as one word, with its first half in the upper 16 bits. */
#define THUMB_FAR {{26, 1}, {16, 10}, {0, 11}}, 2, 4
static const Encoding thumb_encodings[] = {
    {4, 0xf800d000, 0xf000d000, FLOW_CALL, 0, THUMB_FAR},                             /* bl */
    {4, 0xf800d001, 0xf000c000, FLOW_CALL, WORD_ALIGNED, THUMB_FAR},                  /* blx */
    {4, 0xf800d000, 0xf0009000, FLOW_JUMP, 0, THUMB_FAR},                             /* b.w */
    {4, 0xfb80d000, 0xf3808000, FLOW_NEXT},                                           /* dmb, nop.w */
    {4, 0xf800d000, 0xf0008000, FLOW_JUMP, CONDITIONAL,                               /* bne.w */
     {{26, 1}, {11, 1}, {13, 1}, {16, 6}, {0, 11}}, 2, 4},
    {4, 0xffff8000, 0xe8bd8000, FLOW_RETURN},                                         /* pop.w {pc} */
    {4, 0xffffff00, 0xf85dfb00, FLOW_RETURN},                                         /* ldr pc, [sp], */
    {4, 0xff70f000, 0xf850f000, FLOW_INDIRECT_JUMP},                                  /* ldr pc */
    {4, 0xffd08000, 0xe8908000, FLOW_INDIRECT_JUMP},                                  /* ldm {pc} */
    {4, 0xffd08000, 0xe9108000, FLOW_INDIRECT_JUMP},                                  /* ldmdb {pc} */
    {4, 0xfff0ffe0, 0xe8d0f000, FLOW_INDIRECT_JUMP},                                  /* tbb, tbh */
    {2, 0xffff, 0x4770, FLOW_RETURN},                                                 /* bx lr */
    {2, 0xffff, 0x46f7, FLOW_RETURN},                                                 /* mov pc, lr */
    {2, 0xff00, 0xbd00, FLOW_RETURN},                                                 /* pop {pc} */
    {2, 0xff87, 0x4700, FLOW_INDIRECT_JUMP},                                          /* bx */
    {2, 0xfd87, 0x4487, FLOW_INDIRECT_JUMP},                                          /* add, mov pc */
    {2, 0xff87, 0x4780, FLOW_INDIRECT_CALL},                                          /* blx */
    {2, 0xf800, 0xe000, FLOW_JUMP, 0, {{0, 11}}, 2, 4},                               /* b */
    {2, 0xfe00, 0xde00, FLOW_NEXT},                                                   /* udf, svc */
    {2, 0xf000, 0xd000, FLOW_JUMP, CONDITIONAL, {{0, 8}}, 2, 4},                      /* bne */
    {2, 0xf500, 0xb100, FLOW_JUMP, CONDITIONAL, {{10, 1}, {9, 1}, {3, 5}}, 2, 4},     /* cbz: bit 10 is 0 */
    {0}};
// clang-format on

static unsigned thumb_length(const uint8_t *bytes)
{
    return bytes[1] >= 0xe8 ? 4 : 2;
}

/* Only the loads and stores of a word at a fixed offset, by which the profiler finds a jmp_buf. */
static void thumb_effects(InstructionWord instruction, Effects *effects)
{
    uint64_t bits = instruction.bits;
    effects->clobbered = UINT64_MAX;
    if (instruction.length == 2 && (bits & 0xf000) == 0x6000) /* ldr, str */
        effects_access(effects, !(bits & 0x800), place_register(bits & 7),
                       place_memory(bits >> 3 & 7, (int64_t)(bits >> 6 & 31) * 4), true);
    else if ((bits & 0xffe00000) == 0xf8c00000) /* ldr.w, str.w */
        effects_access(effects, !(bits & 0x100000), place_register(bits >> 12 & 15),
                       place_memory(bits >> 16 & 15, (int64_t)(bits & 0xfff)), true);
    else if ((bits & 0xffd00000) == 0xe8800000 /* the first word of stm.w */ ||
             (bits & 0xfff00f00) == 0xf8400b00 /* str.w, which then moves its base on */)
        effects_move(effects, place_memory(bits >> 16 & 15, 0), (Place){0}, 0);
}

static const InstructionSet thumb_instructions = {
    .encodings = thumb_encodings, .length = thumb_length, .effects = thumb_effects, .alignment = 2};

static const InstructionSet instructions = {
    .encodings = encodings, .effects = arm_effects, .alignment = 4};

/* The PLT pushes the return address, and points lr at GOT[2] and ip at the slot. */
static const Convention convention = {
    .entries = {{USUAL_NAMES, IN_MEMORY(LR, -4)}},
    .plt_bytes = 4,
    .return_address = IN_MEMORY(SP, 0),
    .sp = SP,
    .result = 0,
    .arguments = {IN_REGISTER(0), IN_REGISTER(1), IN_REGISTER(2)},
    .link = IN_REGISTER(LR),
    .scratch = REGISTERS(0, 3) | REGISTER(IP) | REGISTER(LR),
    .preserved = REGISTERS(0, 8) | REGISTERS(10, 11),
    .profile_symbol = "_dl_runtime_profile",
};

enum {
    CONTEXT_THUMB = CONTEXT_OTHER_SET,
    CONTEXT_ARM = CONTEXT_FIRST_FREE,
    CONTEXT_CALLED = CONTEXT_FIRST_FREE << 1,
    CONTEXT_IT = CONTEXT_FIRST_FREE << 2, /* times the instructions left in an IT block */
    ALWAYS = 0xe,                         /* the top four bits of an ARM instruction */
    UNCONDITIONAL = 0xf,
    THUMB_BX_PC = 0x4778
};

/* Reads the branches that `encodings` leaves out because no trampoline has them. */
static void read_rare_arm_branch(uint32_t last, BlockReading *reading)
{
    uint32_t operation = last & 0x0df0f000;
    bool loads_pc = (last & 0x0c50f000) == 0x0410f000 || (last & 0x0e108000) == 0x08108000;
    if (reading->flow != FLOW_NEXT || last >> 28 == UNCONDITIONAL ||
        !(loads_pc || operation == 0x0080f000 /* add pc */ || operation == 0x0040f000 /* sub pc */))
        return;
    reading->flow = FLOW_INDIRECT_JUMP;
    reading->conditional = last >> 28 != ALWAYS;
}

static BlockReading read_arm(const GuestBlock *block)
{
    BlockReading reading = guest_block_read_end(block, block->decoder);
    uint32_t last = guest_block_word(block, 0, false), before = guest_block_word(block, 1, false);
    read_rare_arm_branch(last, &reading);
    if (reading.flow == FLOW_INDIRECT_JUMP && (before & 0x0fffffff) == 0x01a0e00f) /* mov lr, pc */
        reading.flow = FLOW_INDIRECT_CALL;
    else if ((last & 0x0fffa000) == 0x091ba000 || (last & 0x0fffa000) == 0x089da000) /* APCS */
        reading.flow = FLOW_RETURN;
    reading.at_end = CONTEXT_ARM;
    reading.at_target = last >> 28 == UNCONDITIONAL ? CONTEXT_THUMB : CONTEXT_ARM; /* blx */
    return reading;
}

/* `it` makes up to four instructions after it conditional. Returns how many of those are left. */
static unsigned read_it_blocks(const GuestBlock *block, BlockReading *reading)
{
    unsigned left = block->context / CONTEXT_IT;
    const uint8_t *bytes = block->bytes;
    for (size_t i = 0; i < block->count; bytes += block->lengths[i++]) {
        reading->conditional |= left && i == block->count - 1;
        if (left)
            left--;
        else if (bytes[1] == 0xbf && bytes[0] & 0xf)
            left = 4 - (unsigned)__builtin_ctz(bytes[0]);
    }
    return left;
}

/* Beyond 4 MB, two bits of the second half each flip a bit of the displacement. */
static uint64_t far_thumb_target(const GuestBlock *block, uint64_t near_target, uint32_t second)
{
    uint64_t flips = (~second >> 13 & 1) << 23 | (~second >> 11 & 1) << 22;
    bool goes_back = block->bytes[block->size - 3] & 4;
    return goes_back ? near_target - flips : near_target + flips;
}

static bool is_bx_to_pointer(uint64_t half)
{
    return (half & 0xff87) == 0x4700 && (half >> 3 & 15) < LR;
}

/*
 * Before Thumb-2, bl was the only long jump. Before ARMv5, a call through a pointer was a bl to a
 * bx, and a return was pop {rN}; bx rN.
 */
static void read_old_thumb_branch(const GuestBlock *block, BlockReading *reading)
{
    uint32_t last = guest_block_word(block, 0, false);
    if (is_bx_to_pointer(last) &&
        guest_block_word(block, 1, false) == (0xbc00 | 1U << (last >> 3 & 15)))
        reading->flow = FLOW_RETURN;
    /* The bx may be a spare one in the middle of any function. */
    if (is_bx_to_pointer(last) && block->count == 1 && block->context & CONTEXT_CALLED)
        reading->is_stub = block->before || !block->is_named;
    if (reading->flow != FLOW_CALL || !(reading->at_target & CONTEXT_THUMB))
        return;
    reading->at_target |= CONTEXT_CALLED;
    uint64_t into_function = reading->target - (block->address - block->before);
    if (block->is_named && into_function &&
        bytes_hold(block->before + block->after, into_function, 2) &&
        !is_bx_to_pointer(bytes_read(block->bytes - block->before + into_function, 2, false)))
        reading->flow = FLOW_JUMP;
}

static BlockReading read_thumb(const GuestBlock *block)
{
    BlockReading reading = guest_block_read_end(block, block->other_decoder);
    uint32_t last = guest_block_word(block, 0, false), second_half = last >> 16;
    bool is_blx = reading.flow == FLOW_CALL && !(second_half & 0x1000);
    if (reading.target && second_half && !reading.conditional)
        reading.target = far_thumb_target(block, reading.target, second_half);
    reading.uses_other_set = true;
    reading.at_end = CONTEXT_THUMB | read_it_blocks(block, &reading) * CONTEXT_IT;
    reading.at_target = is_blx ? CONTEXT_ARM : CONTEXT_THUMB;
    read_old_thumb_branch(block, &reading);
    if (last == THUMB_BX_PC) {
        reading.flow = FLOW_JUMP;
        reading.target = (block->address + block->size + 2) & ~UINT64_C(3);
        reading.at_target = CONTEXT_ARM;
    }
    return reading;
}

static bool has_thumb_lengths(const GuestBlock *block)
{
    const uint8_t *bytes = block->bytes;
    for (size_t i = 0; i < block->count; bytes += block->lengths[i++])
        if (block->lengths[i] != thumb_length(bytes))
            return false;
    return true;
}

static bool ends_in_branch(const GuestBlock *block, BlockReading reading)
{
    return reading.flow != FLOW_NEXT && (!reading.target || block->is_code(reading.target));
}

/*
 * QEMU does not say whether a block is ARM or Thumb code. We try these signs in turn: the lengths
 * of its instructions, which nearly always tell; what the block that led here knew; and a final
 * branch that decodes in one set only. If it decodes in both, we take it for ARM only if the ARM
 * branch is unconditional. Returns 0 if the block has no branch to go by.
 */
static Context find_set(const GuestBlock *block)
{
    if (block->address % 4 || block->size != 4 * block->count)
        return CONTEXT_THUMB;
    if (!has_thumb_lengths(block))
        return CONTEXT_ARM;
    if (block->context & (CONTEXT_ARM | CONTEXT_THUMB))
        return block->context & (CONTEXT_ARM | CONTEXT_THUMB);
    bool fits_arm = ends_in_branch(block, read_arm(block));
    if (!ends_in_branch(block, read_thumb(block)))
        return fits_arm ? CONTEXT_ARM : 0;
    return fits_arm && guest_block_word(block, 0, false) >> 28 == ALWAYS ? CONTEXT_ARM
                                                                         : CONTEXT_THUMB;
}

/*
 * Whether the block is a veneer: a stub that the static linker adds to reach far code, or to switch
 * between ARM and Thumb. A veneer changes only ip.
 */
static bool is_veneer(const GuestBlock *block, bool in_thumb)
{
    static const struct {
        bool in_thumb;
        uint32_t mask, value; /* of the first word in memory */
        uint32_t last;
    } veneers[] = {
        {false, 0xffffffff, 0xe51ff004, 0xe51ff004}, /* ldr pc, =target */
        {false, 0xfffffffb, 0xe59fc000, 0xe12fff1c}, /* ldr ip, =target; ...; bx ip */
        {false, 0xfffffffb, 0xe59fc000, 0xe08ff00c}, /* ...; add pc, pc, ip */
        {false, 0xfffffffb, 0xe59fc000, 0xe08cf00f}, /* ...; add pc, ip, pc */
        {false, 0xfff0f000, 0xe300c000, 0xe12fff1c}, /* movw ip; movt ip; ...; bx ip */
        {true, 0x8f00fbf0, 0x0c00f240, 0x4760},      /* the same */
        {true, 0xffffffff, 0xf000f85f, 0xf000f85f},  /* ldr.w pc, =target */
        {true, 0x0000ffff, THUMB_BX_PC, THUMB_BX_PC},
    };
    uint32_t first = (uint32_t)bytes_read(block->bytes, block->lengths[0], false);
    for (size_t i = 0; !block->is_named && block->count <= 4 && i < G_N_ELEMENTS(veneers); i++)
        if (veneers[i].in_thumb == in_thumb && (first & veneers[i].mask) == veneers[i].value &&
            guest_block_word(block, 0, false) == veneers[i].last)
            return true;
    return false;
}

static BlockReading read_block(const GuestBlock *block)
{
    Context set = find_set(block);
    if (!set)
        return (BlockReading){.uses_other_set = guest_block_word(block, 0, false) >> 28 != ALWAYS};
    BlockReading reading = set == CONTEXT_THUMB ? read_thumb(block) : read_arm(block);
    reading.is_stub |= is_veneer(block, reading.uses_other_set);
    if (reading.is_stub && reading.target) /* after bx pc, the veneer goes on in ARM code */
        reading.at_target |= CONTEXT_STUB;
    return reading;
}

static const LimitedSyscalls limited = {.clone = 120,
                                        .unshare = 337,
                                        .prctl = 172,
                                        .seccomp = 383,
                                        .setrlimit = 75,
                                        .prlimit = 369,
                                        .kill = 37,
                                        .tgkill = 268,
                                        .sigqueue = 178,
                                        .unasked = {338, 398}};

static const GuestAbi guest = {
    .arch = "arm",
    .other_set = "thumb",
    .emulator = "arm",
    .debian_libc = "libc6-armhf-cross or libc6-armel-cross",
    .word_size = 4,
    .sp = SP,
    .mode_bits = 1,
    .helper_page = 0xffff0000,
    .syscalls = {67, 174, 119, 173, 192, 91, 11, 387, 248, 5, 322, 6, 125, 163},
    .limited = &limited,
    .request_marks = {"\xec\xc1\xa0\xe1\xec\xc6\xa0\xe1", "\x4f\xea\xfc\x0c\x4f\xea\x7c\x3c"},
    .read_block = read_block,
};

const Architecture arm_architectures[] = {
    {"thumb", 4, ORDER_HALVES_SWAPPED, &thumb_instructions,
     .capstone = CAPSTONE(CS_ARCH_ARM, CS_MODE_THUMB)},
    {"arm", 4, ORDER_LITTLE, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_ARM, CS_MODE_ARM), .convention = &convention, .guest = &guest},
    {"armeb", 4, ORDER_BIG, &instructions, .resolver_slot = {DT_PLTGOT, 2},
     .capstone = CAPSTONE(CS_ARCH_ARM, CS_MODE_ARM), .convention = &convention},
    {0}};
