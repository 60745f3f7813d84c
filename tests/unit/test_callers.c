/* The sieve that finds calls, against decoding at every place. */
#include "checks/callers.h"
#include "matcher/call.h"
#include "suite.h"

#include <glib.h>
#include <glob.h>
#include <inttypes.h>

enum {
    SIZE = 3000,
    ROUNDS = 40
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

typedef struct {
    size_t offset;
    uint64_t callee;
} Call;

/* The naive search: decodes at every place where an instruction may start. */
static GArray *decode_all(const struct arch *arch, const struct code *code)
{
    size_t step = arch->isa == ISA_ARM || arch->isa == ISA_MIPS ? 4 : arch->alignment;
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Call));
    for (size_t offset = -code->address % step; offset < code->size; offset += step) {
        Call call = {offset, rtldsig_call_callee(arch, code, offset)};
        if (call.callee)
            g_array_append_val(calls, call);
    }
    return calls;
}

static bool note_call(void *found, size_t offset)
{
    g_array_append_val((GArray *)found, offset);
    return true;
}

/* Compares the naive search with the sieve, both with AVX2 (if there is any) and without. */
static void compare(const struct arch *arch, const struct code *code, const GArray *calls,
                    uint64_t first, uint64_t second)
{
    static enum vectors ways[] = {VECTORS_UNKNOWN, VECTORS_ABSENT};
    g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (const Call *call = (Call *)calls->data; call < (Call *)calls->data + calls->len; call++)
        if (call->callee == first || call->callee == second)
            g_array_append_val(expected, call->offset);
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(size_t));
        rtldsig_callers_find(
            &(struct callers){arch, code, &ways[way], {first, second}, note_call, found});
        if (found->len != expected->len ||
            memcmp(found->data, expected->data, found->len * sizeof(size_t)) != 0)
            ck_abort_msg("%s, way %zu: %u calls of %#" PRIx64 " and %#" PRIx64 ", but %u found",
                         arch->name, way, expected->len, first, second, found->len);
    }
}

/* Seeks each function that is called, by turns alone and with another. Returns the count of calls.
 */
static size_t compare_all(const struct arch *arch, const struct code *code, GRand *random)
{
    g_autoptr(GArray) calls = decode_all(arch, code);
    g_autoptr(GHashTable) sought = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < calls->len; i++) {
        uint64_t *callee = &g_array_index(calls, Call, i).callee;
        if (!g_hash_table_add(sought, callee))
            continue;
        guint any = (guint)g_rand_int_range(random, 0, (gint32)calls->len);
        uint64_t nearby = *callee + 4 * (uint64_t)g_rand_int_range(random, -600, 600);
        uint64_t others[] = {0, nearby, g_array_index(calls, Call, any).callee};
        uint64_t other = others[g_rand_int_range(random, 0, G_N_ELEMENTS(others))];
        compare(arch, code, calls, i % 2 ? *callee : other, i % 2 ? other : *callee);
    }
    return calls->len;
}

START_TEST(sieve_passes_every_call_in_random_code)
{
    const struct arch *arch = &rtldsig_arches[_i];
    size_t calls = 0;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autofree uint8_t *bytes = g_malloc(SIZE);
    for (int round = 0; round < ROUNDS; round++) {
        fill(arch, bytes, random);
        /* Any start and length, with every third too short for more than a stride or two. */
        size_t skipped = (size_t)g_rand_int_range(random, 0, 4);
        size_t size = (size_t)g_rand_int_range(random, 1, round % 3 ? SIZE - 4 : 300);
        g_autofree uint8_t *exact = g_memdup2(bytes + skipped, size);
        struct code code = {exact, size,
                            0x7f0000000000 + 4 * (uint64_t)g_rand_int(random) + skipped};
        calls += compare_all(arch, &code, random);
    }
    ck_assert_msg((calls >= ROUNDS / 4) == (arch->isa != ISA_SH), "%s: %zu calls", arch->name,
                  calls);
}

/* Takes each whole file for code. Its directory's name starts with the architecture. */
START_TEST(sieve_passes_every_call_in_the_corpus)
{
    const struct arch *arch = &rtldsig_arches[_i];
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(GStrv) roots = g_strsplit(g_getenv("CORPUS"), ":", -1);
    for (char **root = roots; *root; root++) {
        g_autofree char *wildcard = g_strdup_printf("%s/files/%s-*/*", *root, arch->name);
        glob_t paths = {0};
        glob(wildcard, 0, NULL, &paths);
        for (size_t i = 0; i < paths.gl_pathc; i++) {
            g_autofree char *bytes = NULL;
            size_t size;
            ck_assert(g_file_get_contents(paths.gl_pathv[i], &bytes, &size, NULL));
            size_t calls =
                compare_all(arch, &(struct code){(uint8_t *)bytes, size, 1 << 30}, random);
            ck_assert_msg(calls || arch->isa == ISA_SH, "%s has no call", paths.gl_pathv[i]);
        }
        globfree(&paths);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sieve_passes_every_call_in_random_code, 0, ARCH_COUNT);
    if (g_getenv("CORPUS") && *g_getenv("CORPUS"))
        tcase_add_loop_test(tests, sieve_passes_every_call_in_the_corpus, 0, ARCH_COUNT);
}
