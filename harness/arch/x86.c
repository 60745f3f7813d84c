/* x86: amd64, x32 and i386. */
#include "arch/backend.h"
#include "util/bytes.h"

#include <elf.h>

enum {
    AX,
    CX,
    DX,
    BX,
    SP,
    BP,
    SI,
    DI,
    R8,
    R9,
    R11 = 11,
    R12,
    R15 = 15
};

enum {
    BND_PREFIX = 0xf2,
    MOV_TO_EAX = 0xb8 /* which gives xsave its mask, and that grows with each new register set */
};

static const InstructionSet instructions_32 = {.new_decoder = x86_32_decoder_new,
                                               .alignment = 1,
                                               .records_start_on_padding = true,
                                               .optional_prefix = BND_PREFIX,
                                               .state_mask = {"xrstor", MOV_TO_EAX}};

static const InstructionSet instructions_64 = {.new_decoder = x86_64_decoder_new,
                                               .alignment = 1,
                                               .records_start_on_padding = true,
                                               .optional_prefix = BND_PREFIX,
                                               .state_mask = {"xrstor", MOV_TO_EAX}};

static const LandingPad endbr32 = {0xfb1e0ff3, 0xffffffff, "endbr32, in CET builds"};
static const LandingPad endbr64 = {0xfa1e0ff3, 0xffffffff, "endbr64, in CET builds"};

/* The _shstk variant enters the target by a jump, since a shadow stack forbids a return there. */
static const Variant variants_32[] = {{"", .text = "ret"}, {"_shstk", .text = "jmp *"}, {0}};

// clang-format off
static const Variant variants_64[] = {
    {"", .text = "cpuid"}, /* one routine that chooses for itself */
    {"_xsavec", .text = "xsavec"},
    {"_fxsave", .text = "fxsave"},
    {"_xsave", .text = "xsave"},
    {"_avx_slow", .text = "vptest"}, /* this and the next two are dispatch stubs */
    {"_avx512_opt", .text = "and $0x44, %r11d"},
    {"_avx_opt", .text = "xgetbv"},
    {"_avx512", .text = "%zmm"},
    {"_avx", .text = "%ymm"},
    {"_sse_vex", .text = "vmov"},
    {"_sse", .text = "%xmm"},
    {0}};
// clang-format on

/* glibc's lookup functions take their arguments in registers, and uClibc's on the stack. */
static const Convention convention_32 = {
    .entries = {{USUAL_NAMES, IN_MEMORY(SP, 0), IN_MEMORY(SP, 4)}},
    .plt_bytes = 8,
    .return_address = IN_MEMORY(SP, 8),
    .sp = SP,
    .result = AX,
    .arguments = {IN_REGISTER(AX), IN_REGISTER(DX), IN_REGISTER(CX), IN_MEMORY(SP, 0),
                  IN_MEMORY(SP, 4)},
    .link = IN_MEMORY(SP, 0),
    .scratch = REGISTERS(AX, DX),
    .preserved = REGISTER(BX) | REGISTERS(BP, DI),
    .profile_symbol = "_dl_runtime_profile",
    .profile_lookup_pops = 8,
};

static const Convention convention_64 = {
    .entries = {{USUAL_NAMES, IN_MEMORY(SP, 0), IN_MEMORY(SP, 8)}},
    .plt_bytes = 16,
    .return_address = IN_MEMORY(SP, 16),
    .sp = SP,
    .result = AX,
    .arguments = {IN_REGISTER(DI), IN_REGISTER(SI), IN_REGISTER(DX)},
    .link = IN_MEMORY(SP, 0),
    .scratch = REGISTERS(AX, DX) | REGISTERS(SI, R11),
    .preserved = REGISTERS(AX, BX) | REGISTERS(BP, R9) | REGISTERS(R12, R15),
    .profile_symbol = "_dl_runtime_profile",
};

/* A PC thunk is: mov (%esp), %REGISTER; ret */
static BlockReading read_block_32(const GuestBlock *block)
{
    BlockReading reading = guest_block_read_end(block, block->decoder);
    reading.is_stub = !block->is_named && block->size == 4 &&
                      (bytes_read(block->bytes, 4, true) & 0xffc7ffff) == 0x8b0424c3;
    return reading;
}

/* A string instruction is some prefixes and then one byte, whose lowest bit is only the width. */
static Repeat read_repeat(const uint8_t *instruction, size_t length)
{
    enum {
        REX = 0x40,
        REPNE = 0xf2,
        REPE = 0xf3,
        MOVS = 0xa4,
        CMPS = 0xa6,
        STOS = 0xaa,
        LODS = 0xac,
        SCAS = 0xae
    };
    static const uint8_t other_prefixes[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67};
    uint8_t prefix = 0;
    for (size_t i = 0; i + 1 < length; i++) {
        if (instruction[i] == REPNE || instruction[i] == REPE)
            prefix = instruction[i];
        else if ((instruction[i] & 0xf0) != REX &&
                 !memchr(other_prefixes, instruction[i], sizeof other_prefixes))
            return (Repeat){0};
    }
    switch (prefix ? instruction[length - 1] & ~1 : 0) {
    case MOVS:
    case STOS:
        return (Repeat){.kind = REPEAT_STORES};
    case LODS:
        return (Repeat){.kind = REPEAT_LOADS};
    case SCAS:
        return (Repeat){REPEAT_SCANS, prefix == REPE};
    case CMPS:
        return (Repeat){REPEAT_COMPARES, prefix == REPE};
    default:
        return (Repeat){0};
    }
}

static const LimitedSyscalls limited_32 = {.clone = 120,
                                           .unshare = 310,
                                           .prctl = 172,
                                           .seccomp = 354,
                                           .setrlimit = 75,
                                           .prlimit = 340,
                                           .kill = 37,
                                           .tgkill = 270,
                                           .sigqueue = 178,
                                           .unasked = {311, 386}};

static const GuestAbi guest_32 = {
    .arch = "x86",
    .emulator = "i386",
    .debian_libc = "libc6-i386",
    .word_size = 4,
    .sp = SP,
    .syscalls = {67, 174, 119, 173, 192, 91, 11, 358, 252, 5, 295, 6, 125, 163},
    .limited = &limited_32,
    .request_marks = {"\xc1\xc7\x03\xc1\xc7\x0d\xc1\xc7"},
    .read_block = read_block_32,
    .read_repeat = read_repeat,
};

static const LimitedSyscalls limited_64 = {.clone = 56,
                                           .unshare = 272,
                                           .prctl = 157,
                                           .seccomp = 317,
                                           .setrlimit = 160,
                                           .prlimit = 302,
                                           .kill = 62,
                                           .tgkill = 234,
                                           .sigqueue = 129,
                                           .unasked = {273, 334}};

static const GuestAbi guest_64 = {
    .arch = "amd64",
    .emulator = "x86_64",
    .debian_libc = "libc6",
    .word_size = 8,
    .sp = SP,
    .helper_page = 0xffffffffff600000,
    .syscalls = {-1, 13, -1, 15, 9, 11, 59, 322, 231, 2, 257, 3, 10, 25},
    .limited = &limited_64,
    .request_marks = {"\x48\xc1\xc7\x03\x48\xc1\xc7\x0d"},
    .read_repeat = read_repeat,
};

const Architecture x86_architectures[] = {
    {"amd64", 8, ORDER_LITTLE, &instructions_64, .resolver_slot = {DT_PLTGOT, 2},
     .landing_pad = &endbr64, .variants = variants_64, .convention = &convention_64,
     .guest = &guest_64},
    {"x32", 4, ORDER_LITTLE, &instructions_64, .resolver_slot = {DT_PLTGOT, 2},
     .landing_pad = &endbr64, .variants = variants_64, .convention = &convention_64},
    {"x86", 4, ORDER_LITTLE, &instructions_32, .resolver_slot = {DT_PLTGOT, 2},
     .landing_pad = &endbr32, .variants = variants_32, .convention = &convention_32,
     .guest = &guest_32},
    {0}};
