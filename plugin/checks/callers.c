/*
 * Decoding each of a linker's two thousand calls would cost far more than the scan. So two bytes of
 * each place are tested first, for 16 bytes of code at once. One must be a call's opcode. The other
 * holds the low bits of the displacement, which for a given callee fall by one with each place:
 *
 *     offset 0x100:  e8 fb 0e 00 00    call 0x1000      0xfb + 0x00 = 0xfb
 *     offset 0x234:  e8 c7 0d 00 00    call 0x1000      0xc7 + 0x34 = 0xfb
 */
#include "checks/callers.h"

#include "libc.h"
#include "matcher/call.h"

enum {
    LANES = 16,
    STRIDE = 4 * LANES,
    LONGEST_CALL = 6,
    NO_LOW_BYTE = 0xff
};

typedef uint8_t lanes __attribute__((vector_size(LANES), aligned(1), may_alias));
typedef uint64_t halves __attribute__((vector_size(LANES)));

/* Bytes are numbered as in big-endian code; `flip` turns that into their place in little-endian. */
struct call_form {
    uint8_t step; /* a call's address is a multiple of it; 0 if calls cannot be read */
    uint8_t flip;
    uint8_t opcode_byte, opcode, opcode_mask;
    uint8_t low_byte; /* of the displacement, or NO_LOW_BYTE if that is scattered */
    uint8_t shift;    /* the displacement counts in units of 1 << shift bytes, */
    uint8_t origin;   /* from this many bytes past the call */
};

static const struct call_form forms[ISA_COUNT] = {
    [ISA_AARCH64] = {4, 3, 0, 0x94, 0xfc, 3, 2, 0},
    [ISA_ALPHA] = {4, 3, 0, 0xd0, 0xfc, 3, 2, 4},
    [ISA_ARC] = {2, 1, 0, 0x08, 0xf8, NO_LOW_BYTE, 0, 0},
    [ISA_ARM] = {4, 3, 0, 0xea, 0xee, 3, 2, 8},
    [ISA_HPPA] = {4, 0, 0, 0xe8, 0xfc, NO_LOW_BYTE, 0, 0},
    [ISA_LOONGARCH] = {4, 3, 0, 0x44, 0xe4, NO_LOW_BYTE, 0, 0},
    [ISA_M68K] = {2, 0, 0, 0x61, 0xff, 5, 0, 2},
    [ISA_MIPS] = {4, 3, 1, 0x11, 0xff, 3, 2, 4},
    [ISA_PPC] = {4, 3, 0, 0x48, 0xfc, 3, 0, 255}, /* the link bit adds one */
    [ISA_RISCV] = {2, 1, 1, 0x02, 0x7f, NO_LOW_BYTE, 0, 0},
    [ISA_S390] = {2, 0, 0, 0x4d, 0xff, NO_LOW_BYTE, 0, 0},
    [ISA_S390X] = {2, 0, 0, 0xc0, 0xff, 5, 1, 0},
    [ISA_SPARC] = {4, 0, 0, 0x40, 0xc0, 3, 2, 0},
    [ISA_X86] = {1, 0, 0, 0xe8, 0xff, 1, 0, 5},
};

struct sieve {
    size_t opcode_at, low_at;
    lanes opcode, opcode_mask, low_mask;
    lanes low[MAX_CALLEES]; /* what the low byte of a call in each lane would be */
    uint8_t fall;           /* of those, from one block of lanes to the next */
};

/* A sieve for the block at `offset`. */
static struct sieve sieve_new(const struct callers *callers, size_t offset)
{
    const struct call_form *form = &forms[callers->arch->isa];
    uint8_t flip = callers->arch->big_endian ? 0 : form->flip;
    bool has_low = form->low_byte != NO_LOW_BYTE;
    struct sieve sieve = {.opcode_at = form->opcode_byte ^ flip,
                          .low_at = has_low ? form->low_byte ^ flip : 0,
                          .fall = has_low ? LANES >> form->shift : 0};
    for (size_t lane = 0; lane < LANES; lane++) {
        uint64_t address = callers->code->address + offset + lane;
        bool is_aligned = !(address & (form->step - 1U));
        /* No byte equals an opcode that has bits outside its mask. */
        sieve.opcode[lane] = form->opcode;
        sieve.opcode_mask[lane] = is_aligned ? form->opcode_mask : 0;
        sieve.low_mask[lane] = has_low ? 0xff : 0;
        for (size_t i = 0; has_low && i < MAX_CALLEES; i++)
            sieve.low[i][lane] =
                (uint8_t)((callers->callees[i] - address - form->origin) >> form->shift);
    }
    return sieve;
}

/* Tests one block, and moves the sieve on to the next. A lane is not zero where a call may be. */
__attribute__((always_inline)) static inline void sift(struct sieve *sieve, const uint8_t *block,
                                                       halves *passed)
{
    lanes opcode = *(const lanes *)(block + sieve->opcode_at) & sieve->opcode_mask;
    lanes low = *(const lanes *)(block + sieve->low_at) & sieve->low_mask;
    *passed = (halves)(opcode == sieve->opcode) &
              ((halves)(low == sieve->low[0]) | (halves)(low == sieve->low[1]));
    sieve->low[0] -= sieve->fall;
    sieve->low[1] -= sieve->fall;
}

static bool take_if_call(struct callers *callers, size_t offset, size_t *call)
{
    uint64_t callee = rtldsig_call_callee(callers->arch, callers->code, offset);
    if (!callee || (callee != callers->callees[0] && callee != callers->callees[1]))
        return false;
    *call = offset;
    callers->next = offset + 1;
    return true;
}

/* `passed` has a byte for each place from `offset`, which is 0xff where a call may be. */
static bool take_from_stride(struct callers *callers, size_t offset, const uint8_t *passed,
                             size_t *call)
{
    for (const uint8_t *hit = passed; (hit = memchr(hit, 0xff, (size_t)(passed + STRIDE - hit)));
         hit++)
        if (take_if_call(callers, offset + (size_t)(hit - passed), call))
            return true;
    return false;
}

bool rtldsig_callers_next(struct callers *callers, size_t *call)
{
    const struct code code = *callers->code;
    unsigned step = forms[callers->arch->isa].step;
    if (!step)
        return false;
    size_t offset = callers->next;
    struct sieve sieve = sieve_new(callers, offset);
    for (; code_holds(&code, offset, STRIDE + LONGEST_CALL); offset += STRIDE) {
        halves passed[STRIDE / LANES], any = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE / LANES; i++) {
            sift(&sieve, code.bytes + offset + i * LANES, &passed[i]);
            any |= passed[i];
        }
        if (any[0] | any[1] && take_from_stride(callers, offset, (const uint8_t *)passed, call))
            return true;
    }
    for (; offset < code.size; offset++)
        if (!((code.address + offset) & (step - 1)) && take_if_call(callers, offset, call))
            return true;
    callers->next = code.size;
    return false;
}
