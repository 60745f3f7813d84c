/* The command's end of the store: the giving out of pieces, and the reading of records that lie. */
#include "store_noise.h"
#include "suite.h"

enum {
    PIECES = 50,
    STEPS = 3000
};

/* A store lasts as long as its process, and Check gives each test a process. */
static Store *store;

START_TEST(pieces_never_overlap_and_all_come_back)
{
    store = store_new(NULL);
    Extent whole = g_array_index(store->free, Extent, 0), pieces[PIECES] = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned step = 0; step < STEPS; step++) {
        Extent *piece = &pieces[g_rand_int_range(random, 0, PIECES)];
        store_release(store, *piece);
        *piece = store_claim(store, (uint64_t)g_rand_int_range(random, 1, 9 * STORE_PAGE));
        ck_assert_int_eq(store->memory[piece->offset]++, 0);
        for (const Extent *other = pieces; other < pieces + PIECES; other++)
            ck_assert(other == piece || other->offset + other->size <= piece->offset ||
                      piece->offset + piece->size <= other->offset);
        ck_assert_uint_lt(piece->offset, 2 * PIECES * 9 * STORE_PAGE);
    }
    for (const Extent *piece = pieces; piece < pieces + PIECES; piece++)
        store_release(store, *piece);
    ck_assert_uint_eq(store->free->len, 1);
    ck_assert_mem_eq(store->free->data, &whole, sizeof whole);
    ck_assert_uint_eq(store_claim(store, UINT64_MAX).size, 0);
}
END_TEST

START_TEST(a_lease_reaches_only_its_own_pieces)
{
    store = store_new(NULL);
    Lease *first = lease_new(store), *second = lease_new(store);
    Extent own = lease_first_piece(first);
    ck_assert_ptr_nonnull(lease_at(first, own.offset + own.size - 8, 8));
    ck_assert_ptr_null(lease_at(first, own.offset + own.size - 8, 16));
    ck_assert_ptr_null(lease_at(first, own.offset + 8, UINT64_MAX));
    ck_assert_ptr_null(lease_at(first, lease_first_piece(second).offset, 8));
    ck_assert_ptr_null(lease_at(first, HEADER_OFFSET, 8));
    lease_free(first);
    lease_free(second);
}
END_TEST

START_TEST(a_sound_record_gives_its_counts)
{
    StoreReading reading = read_damaged_record(NULL, 0);
    ck_assert(!reading.is_damaged);
    ck_assert_uint_eq(reading.instructions, NOISE_CALLS * NOISE_INSTRUCTIONS);
    ck_assert_uint_eq(reading.in_contexts, reading.instructions);
    ck_assert_uint_eq(reading.calls, NOISE_CALLS);
    ck_assert_uint_eq(reading.largest_inclusive,
                      reading.instructions); /* though it is still open */
}
END_TEST

START_TEST(any_damage_is_survived)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    unsigned noticed = 0;
    for (unsigned step = 0; step < STEPS; step++) {
        uint32_t words[12];
        for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
            words[i] = g_rand_int(random);
        noticed += read_damaged_record((const uint8_t *)words, sizeof words).is_damaged;
    }
    ck_assert_uint_gt(noticed, STEPS / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pieces_never_overlap_and_all_come_back);
    tcase_add_test(tests, a_lease_reaches_only_its_own_pieces);
    tcase_add_test(tests, a_sound_record_gives_its_counts);
    tcase_add_test(tests, any_damage_is_survived);
}
