/* The graph's containers against plain arrays, and the graph as it grows. */
#include "graph/parked.h"
#include "graph/tally.h"
#include "graph_memory.h"
#include "suite.h"

#include <pthread.h>

enum {
    KEYS = 500,
    STEPS = 20000,
    MANY = 40000 /* more than a tally first has room for */
};

/* 0 is one, and the others differ only in their high bits. */
static uint64_t key_at(uint64_t index)
{
    return index << 44;
}

START_TEST(the_map_is_like_an_array)
{
    Map map = {0};
    void *expected[KEYS] = {0};
    uint64_t random = 1;
    for (uintptr_t step = 1; step < STEPS; step++) {
        unsigned index = random_below(&random, KEYS);
        REQUIRE(map_get(&map, key_at(index)) == expected[index]);
        if (random_below(&random, 8) == 0)
            map_put(&map, &test_memory, key_at(index), expected[index] = (void *)step);
    }
    map_clear(&map, &test_memory, 0);
    ck_assert_ptr_null(map_get(&map, 0));
    ck_assert_uint_eq(bytes_in_use, 0);
}
END_TEST

static uint64_t published;

/* What was added before it looked must be there; the next may be, and then is whole. */
static void *read_map(void *map)
{
    uint64_t random = 1;
    for (uint64_t known; (known = __atomic_load_n(&published, __ATOMIC_ACQUIRE)) < MANY;) {
        uint64_t index = random_below(&random, 2) ? known : random_below(&random, known + 1);
        const uint64_t *value = map_get(map, key_at(index));
        REQUIRE(value ? *value == index : index == known);
    }
    return NULL;
}

START_TEST(one_thread_may_add_to_a_map_while_another_looks)
{
    Map map = {0};
    pthread_t reader;
    ck_assert_int_eq(pthread_create(&reader, NULL, read_map, &map), 0);
    for (uint64_t index = 0; index < MANY; index++) {
        uint64_t *value = test_memory.allocate(sizeof *value);
        *value = index;
        map_put(&map, &test_memory, key_at(index), value);
        __atomic_store_n(&published, index + 1, __ATOMIC_RELEASE);
    }
    pthread_join(reader, NULL);
    map_clear(&map, &test_memory, sizeof(uint64_t));
    ck_assert_uint_eq(bytes_in_use, 0);
}
END_TEST

static Stack marked_stack(uint32_t mark)
{
    Stack stack = {.generation = mark};
    stack_grow(&stack, &test_memory);
    return stack;
}

START_TEST(parked_stacks_are_found_as_in_an_array)
{
    Place *root = NULL;
    uint32_t marks[KEYS] = {0};
    uint64_t random = 1;
    for (uint32_t step = 1; step < STEPS; step++) {
        int sp = (int)random_below(&random, KEYS), below = sp;
        while (below >= 0 && !marks[below])
            below--;
        Place *found = parked_at_or_below(root, LOST_PLACES + sp);
        REQUIRE(below < 0 ? !found : found && found->parked->stack.generation == marks[below]);
        if (found && random_below(&random, 3) == 0) {
            Stack stack = parked_take(&root, &test_memory, found->parked);
            stack_clear(&stack, &test_memory);
            marks[below] = 0;
        } else {
            parked_add(&root, &test_memory, LOST_PLACES + sp, marked_stack(marks[sp] = step),
                       false);
        }
    }
    parked_clear(&root, &test_memory);
    ck_assert_uint_eq(bytes_in_use, 0);
}
END_TEST

/* Stacks are usually of one size, and side by side. */
START_TEST(evenly_spaced_stacks_make_a_shallow_tree)
{
    Place *root = NULL;
    for (uint64_t i = 0; i < MANY; i++)
        parked_add(&root, &test_memory, i << _i, (Stack){0}, false);
    for (uint64_t i = 0; i < MANY; i++) {
        unsigned depth = 0;
        for (const Place *node = root; node->sp != i << _i; depth++)
            node = node->sp < i << _i ? node->higher : node->lower;
        REQUIRE(depth < 60);
    }
    parked_clear(&root, &test_memory);
}
END_TEST

static Block *add_block(Graph *graph, uint32_t function)
{
    Block model = {.address = function,
                   .function = graph_function(graph, function),
                   .record = {.instructions = 1, .lengths = {1}}};
    return graph_add_block(graph, &model);
}

START_TEST(a_tally_keeps_its_counts_as_the_graph_grows)
{
    Record *record = record_open();
    Graph *graph = graph_new(&test_memory, record, 0);
    Tally tally;
    tally_init(&tally, graph);
    for (uint32_t i = 0; i < MANY; i++) {
        uint32_t function = graph_add_function(graph, (FunctionRecord){0, i}, 0)->id;
        Block *block = add_block(graph, function);
        tally_collect(&tally, i % 2 == 0);
        tally_make_room(&tally);
        tally_call(&tally, (Transfer){.site = block}, function);
        tally_count(&tally, block->token);
    }
    const uint64_t *counts = record_at(tally.record->counts);
    for (uint32_t i = 0; i < MANY; i++) {
        const EdgeCounts *edge = record_edge_counts(tally.record, FIRST_EDGE + i);
        REQUIRE(token_block(add_block(graph, FIRST_FUNCTION + i)->token) == FIRST_BLOCK + i);
        REQUIRE(counts[FIRST_BLOCK + i] == (i % 2 == 0) && edge->calls == (i % 2 == 0));
        REQUIRE(tally.newest[FIRST_FUNCTION + i] == i + 1);
    }
    tally_clear(&tally);
    graph_free(graph);
    ck_assert_uint_eq(bytes_in_use, 0);
}
END_TEST

START_TEST(one_function_too_many_stops_the_record)
{
    Graph *graph = graph_new(&test_memory, record_open(), 0);
    while (graph->function_count < RECORD_MAX_FUNCTIONS)
        graph_add_function(graph, (FunctionRecord){0}, 0);
    ck_assert_int_eq(limit_passed, -1);
    ck_assert_uint_eq(graph_add_function(graph, (FunctionRecord){0}, 0)->id, FUNCTION_ANONYMOUS);
    ck_assert_int_eq(limit_passed, LIMIT_FUNCTIONS);
    graph_free(graph);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_map_is_like_an_array);
    tcase_add_test(tests, one_thread_may_add_to_a_map_while_another_looks);
    tcase_add_test(tests, parked_stacks_are_found_as_in_an_array);
    tcase_add_loop_test(tests, evenly_spaced_stacks_make_a_shallow_tree, 12, 24);
    tcase_add_test(tests, a_tally_keeps_its_counts_as_the_graph_grows);
    tcase_add_test(tests, one_function_too_many_stops_the_record);
}
