/* Seeded properties of both followers. */
#include "graph_memory.h"
#include "graph_model.h"
#include "graph_noise.h"
#include "suite.h"

enum {
    PROGRAMS = 60,
    NOISES = 250
};

static void assert_costs(const Costs *found, const Costs *truth, unsigned seed)
{
    for (unsigned f = 0; f < FUNCTIONS; f++) {
        for (unsigned callee = 0; callee < FUNCTIONS; callee++)
            if (found->calls[f][callee] != truth->calls[f][callee])
                ck_abort_msg("seed %u: %u calls %u %ju times, not %ju", seed, f, callee,
                             found->calls[f][callee], truth->calls[f][callee]);
        ck_assert_msg(found->self[f] == truth->self[f], "seed %u: %u costs %ju itself, not %ju",
                      seed, f, found->self[f], truth->self[f]);
        ck_assert_msg(found->inclusive[f] == truth->inclusive[f],
                      "seed %u: %u costs %ju in all, not %ju", seed, f, found->inclusive[f],
                      truth->inclusive[f]);
    }
}

START_TEST(a_program_gets_its_true_costs)
{
    for (unsigned seed = 0; seed < PROGRAMS; seed++) {
        Setup setup = {.by_order = _i & 1, .has_toggles = _i & 2};
        const History *history = model_run(seed, setup);
        Outcome plain = play(history->events, history->count, setup);
        assert_costs(&plain.costs, &history->costs, seed);
        setup.takes_short_cuts = true;
        ck_assert_msg(play(history->events, history->count, setup).digest == plain.digest,
                      "seed %u: the short cuts differ", seed);
    }
}
END_TEST

START_TEST(any_events_leave_a_sound_graph)
{
    uint64_t random = (uint64_t)_i;
    for (unsigned round = 0; round < NOISES; round++) {
        uint8_t bytes[NOISE_MOST_BYTES] = {(uint8_t)_i};
        for (size_t i = 1; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)random_below(&random, 256);
        play_noise(bytes, sizeof bytes);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_program_gets_its_true_costs, 0, 4);
    tcase_add_loop_test(tests, any_events_leave_a_sound_graph, 0, 4);
}
