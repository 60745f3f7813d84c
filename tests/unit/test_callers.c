/* The sieve that finds calls, against decoding at every place. */
#include "checks/callers.h"
#include "matcher/call.h"
#include "suite.h"

#include <glib.h>

enum {
    SIZE = 3000,
    ROUNDS = 20
};

/* Calls too long to turn up in random bytes. 'x' stands for a random byte. */
static const struct {
    enum isa isa;
    size_t length;
    char bytes[13];
} samples[] = {
    {ISA_LOONGARCH, 8, "\x06xx\x18\xc1\0\0\x4c"},
    {ISA_LOONGARCH, 12, "\x06xx\x1a\xc6\0\xc1\x28\xc1\0\0\x4c"},
    {ISA_M68K, 6, "\x61\xffxxxx"},
    {ISA_MIPS, 8, "\x04\x11xxxx\x11\x04"},
    {ISA_RISCV, 10, "\x17\x06xx\x03\x36\x06x\x02\x96"},
    {ISA_S390, 10, "\x0d\x10\x58\xe0\x10x\x4d\xee\x10\0"},
    {ISA_S390X, 6, "\xc0\xe5xxxx"},
};

static void fill(const struct arch *arch, uint8_t *bytes, GRand *random)
{
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = (uint8_t)g_rand_int(random);
    for (size_t i = 0; i < 8 * G_N_ELEMENTS(samples); i++) {
        size_t sample = i % G_N_ELEMENTS(samples);
        size_t at = 4 * (size_t)g_rand_int_range(random, 0, SIZE / 4 - 2);
        for (size_t j = 0; samples[sample].isa == arch->isa && j < samples[sample].length; j++)
            if (samples[sample].bytes[j] != 'x')
                bytes[at + j] = (uint8_t)samples[sample].bytes[j];
    }
}

/* Compares the two ways for the function that is called from `offset`. */
static void compare(const struct arch *arch, const struct code *code, size_t step, size_t offset)
{
    struct callers callers = {.arch = arch, .code = code};
    uint64_t callee = rtldsig_call_callee(arch, code, offset);
    callers.callees[offset / 4 % MAX_CALLEES] = callee;
    size_t found;
    for (size_t at = 0; at < SIZE; at += step)
        if (rtldsig_call_callee(arch, code, at) == callee)
            ck_assert_msg(rtldsig_callers_next(&callers, &found) && found == at, "%s: missed %zu",
                          arch->name, at);
    ck_assert(!rtldsig_callers_next(&callers, &found));
}

START_TEST(sieve_passes_every_call)
{
    const struct arch *arch = &rtldsig_arches[_i];
    size_t step = arch->isa == ISA_ARM || arch->isa == ISA_MIPS ? 4 : arch->alignment, calls = 0;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autofree uint8_t *bytes = g_malloc(SIZE);
    for (int round = 0; round < ROUNDS; round++) {
        fill(arch, bytes, random);
        struct code code = {bytes, SIZE, 0x7f0000000000 + 4 * (uint64_t)g_rand_int(random)};
        for (size_t offset = 0; offset < SIZE; offset += step)
            if (rtldsig_call_callee(arch, &code, offset) && calls++ % 4 == 0)
                compare(arch, &code, step, offset);
    }
    ck_assert_msg((calls >= ROUNDS) == (arch->isa != ISA_SH), "%s: %zu calls", arch->name, calls);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sieve_passes_every_call, 0, ARCH_COUNT);
}
