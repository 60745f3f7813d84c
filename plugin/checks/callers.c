/*
 * Decoding each of a linker's two thousand calls would cost far more than the scan. So a sieve
 * first tests the opcode and a part of the displacement, for a whole vector of code at once. Only
 * the few places that pass are decoded.
 *
 * Where a call is one word, we test its low byte. For a given callee that byte falls steadily from
 * word to word, so adding a rising ramp gives the same sum for every call:
 *
 *     offset 0x100:  940003c0    bl 0x1000      0xc0 + 0x40 = 0x00
 *     offset 0x234:  94000373    bl 0x1000      0x73 + 0x8d = 0x00
 *
 * On x86 the low byte says little, since functions are aligned to 16 bytes. There we test the
 * second byte, which hardly changes within a stride. The lookup functions are neighbours, so one
 * short range of values covers calls of both.
 */
#include "checks/callers.h"

#include "matcher/call.h"

enum {
    WORD = 4,
    MAX_LANES = 32,
    BLOCKS_PER_STRIDE = 4, /* the loop takes one branch for this many vectors */
    LONGEST_CALL = 6
};

enum call_kind {
    CALL_UNREADABLE,
    CALL_WORD, /* an aligned word: its opcode and its displacement's low bits are tested */
    CALL_LONG, /* longer than a word: its first byte and its displacement's second are tested */
    CALL_HALF  /* its first halfword alone is tested: the displacement is scattered, or elsewhere */
};

/* What the sieve knows of a machine's calls. */
struct call_form {
    uint16_t kind;
    uint16_t step;         /* a call's address is a multiple of this */
    uint32_t opcode, mask; /* of the word, byte or halfword */
    uint16_t low_mask;     /* in a CALL_WORD, where the displacement's low bits are */
    uint8_t fall;          /* of the displacement, if the call moves 4 bytes on; 0 if not tested */
    uint8_t origin;        /* the displacement counts from this many bytes past the call */
    uint8_t second_at;     /* in a CALL_LONG, the offset of the displacement's second byte */
    uint32_t other;        /* a second opcode for a CALL_WORD whose low byte is not tested, or 0 */
};

// clang-format off
static const struct call_form forms[ISA_COUNT] = {
    [ISA_AARCH64] = {CALL_WORD, 4, 0x94000000, 0xfc000000, 0xffff, .fall = 1},          /* bl */
    [ISA_ALPHA] = {CALL_WORD, 4, 0xd0000000, 0xfc000000, 0xffff, .fall = 1, .origin = 4}, /* bsr */
    [ISA_ARC] = {CALL_HALF, 2, 0x0802, 0xf803, .fall = 0},                              /* bl */
    [ISA_ARM] = {CALL_WORD, 4, 0xea000000, 0xee000000, 0xffff, .fall = 1, .origin = 8}, /* bl(x) */
    [ISA_HPPA] = {CALL_WORD, 4, 0xe8000000, 0xfc00e000, 0xf8, .fall = 8, .origin = 8},  /* b,l */
    [ISA_LOONGARCH] = {CALL_WORD, 4, 0x54000000, 0xfc000000, .other = 0x4c000000}, /* bl, jirl */
    [ISA_M68K] = {CALL_LONG, 2, 0x61, 0xff, .fall = 4, .origin = 2, .second_at = 4},    /* bsr.l */
    [ISA_MIPS] = {CALL_WORD, 4, 0x04110000, 0xffff0000, 0xffff, .fall = 1, .origin = 4}, /* bal */
    [ISA_PPC] = {CALL_WORD, 4, 0x48000001, 0xfc000003, 0xfffc, .fall = 4},              /* bl */
    [ISA_RISCV] = {CALL_HALF, 2, 0x9002, 0xf07f, .fall = 0},                            /* c.jalr */
    [ISA_S390] = {CALL_HALF, 2, 0x4dee, 0xffff, .fall = 0},                             /* bas */
    [ISA_S390X] = {CALL_LONG, 2, 0xc0, 0xff, .fall = 2, .second_at = 4},                /* brasl */
    [ISA_SPARC] = {CALL_WORD, 4, 0x40000000, 0xc0000000, 0xffff, .fall = 1},            /* call */
    [ISA_X86] = {CALL_LONG, 1, 0xe8, 0xff, .fall = 4, .origin = 5, .second_at = 2},     /* call */
};
// clang-format on

struct sieve {
    const struct callers *callers;
    const struct call_form *form;
    size_t width;            /* of the opcode that is compared at each place: 1, 2 or 4 bytes */
    uint64_t lower, higher;  /* the callees; the same if there is only one */
    uint8_t ramp[MAX_LANES]; /* how far the low byte has fallen at each word of a block */
    uint32_t fall, low_mask; /* the form's, as far as this machine can test them */
    size_t done;             /* places before this offset are not tried again */
};

_Static_assert(MAX_CALLEES == 2, "the sieve has a lower and a higher one");

/* A word of memory that is filled with copies of `number`, in the byte order of the code. */
static uint32_t spread(const struct sieve *sieve, uint32_t number)
{
    uint8_t bytes[WORD];
    size_t flip = sieve->callers->arch->big_endian ? WORD - 1 : 0;
    for (size_t i = 0; i < WORD; i++)
        bytes[i] = (uint8_t)(number >> 8 * ((i ^ flip) & (sieve->width - 1)));
    __builtin_memcpy(&number, bytes, WORD);
    return number;
}

/* A distance in bytes, in the units of a displacement. Only the low 28 bits are right. */
static uint32_t in_units(const struct sieve *sieve, uint64_t distance)
{
    return (uint32_t)distance * sieve->fall / WORD;
}

static uint32_t displacement(const struct sieve *sieve, size_t call, uint64_t callee)
{
    return in_units(sieve, callee - sieve->callers->code->address - call - sieve->form->origin);
}

/* One of the two words, under the sieve's masks, that pass as a CALL_WORD at offset `call`. */
static uint32_t call_word(const struct sieve *sieve, size_t call, bool is_second)
{
    const struct call_form *form = sieve->form;
    uint32_t low =
        sieve->low_mask & displacement(sieve, call, is_second ? sieve->higher : sieve->lower);
    uint32_t opcode = is_second && form->other ? form->other : form->opcode;
    return spread(sieve, opcode | low);
}

/* How far a CALL_LONG's second byte can be above its lowest value, within `stride` bytes. */
static uint8_t second_byte_range(const struct sieve *sieve, size_t stride)
{
    uint64_t apart = sieve->higher - sieve->lower;
    uint32_t range = in_units(sieve, apart + stride) / 256 + 1;
    return apart >> 20 || range > UINT8_MAX ? UINT8_MAX : (uint8_t)range;
}

static void sieve_init(struct sieve *sieve, const struct callers *callers)
{
    const struct call_form *form = &forms[callers->arch->isa];
    const uint64_t *callees = callers->callees;
    uint64_t higher = callees[callees[1] > callees[0]], lower = callees[callees[1] < callees[0]];
    *sieve = (struct sieve){callers, form, .width = form->kind == CALL_LONG ? 1 : form->step,
                            .lower = lower ? lower : higher, .higher = higher};
    /*
     * The loop adds the ramp to halfwords. If the code has this machine's byte order, a carry
     * reaches the displacement's second byte, so that is tested too. But on hppa the carry would
     * run into the opcode, so then no displacement is tested.
     */
    bool is_native = callers->arch->big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    bool is_tested = !is_native || callers->arch->isa != ISA_HPPA;
    sieve->fall = is_tested ? form->fall : 0;
    sieve->low_mask = is_tested ? form->low_mask & (is_native ? 0xffff : 0xff) : 0;
    size_t low_lane = callers->arch->big_endian ? WORD - 1 : 0;
    for (size_t place = 0; place < MAX_LANES; place += WORD)
        sieve->ramp[place + low_lane] = (uint8_t)in_units(sieve, place);
}

/* Decodes one place, if a call can start there. False if the search is to end. */
static inline bool try_place(const struct sieve *sieve, size_t offset)
{
    const struct callers *callers = sieve->callers;
    if (offset < sieve->done || (callers->code->address + offset) & (sieve->form->step - 1U))
        return true;
    uint64_t callee = rtldsig_call_callee(callers->arch, callers->code, offset);
    return !callee || (callee != sieve->lower && callee != sieve->higher) ||
           callers->found(callers->user, offset);
}

/*
 * Decodes the places that passed, in the stride at `offset`. `bits` has a word for each block, with
 * a bit for each of its `lanes` bytes. False if the search is to end.
 */
__attribute__((noinline)) static bool try_passed(const struct sieve *sieve, size_t offset,
                                                 size_t lanes, const uint32_t *bits)
{
    /* No __builtin_ctz: on RISC-V that would call the compiler's library. */
    const size_t width = sieve->width;
    for (size_t i = 0; i < BLOCKS_PER_STRIDE; i++) {
        size_t place = offset + i * lanes;
        for (uint32_t rest = bits[i]; rest; rest >>= width, place += width)
            if (rest & 1 && !try_place(sieve, place))
                return false;
    }
    return true;
}

#define LANES 16
#define SIZED(name) name##_portably
#define TARGET
#include "checks/sieve_loop.h"

#ifdef RTLDSIG_BUILDS_AVX2
#define LANES 32
#define SIZED(name) name##_with_avx2
#define TARGET __attribute__((target("avx2")))
#include "checks/sieve_loop.h"
#endif

void rtldsig_callers_find(const struct callers *callers)
{
    if (forms[callers->arch->isa].kind == CALL_UNREADABLE)
        return;
    bool (*sift)(struct sieve * sieve) = sift_portably;
#ifdef RTLDSIG_BUILDS_AVX2
    if (rtldsig_vectors_present(callers->vectors))
        sift = sift_with_avx2;
#endif
    struct sieve sieve;
    sieve_init(&sieve, callers);
    if (!sift(&sieve))
        return;
    size_t offset = sieve.done;
    while (offset < callers->code->size && try_place(&sieve, offset))
        offset++;
}
