/* Hosts of other ages, and hosts that run out of memory. */
#include "fixture.h"

#include <stddef.h>

START_TEST(only_known_versions_get_a_table)
{
    ck_assert_ptr_null(rtldsig_get_api(0));
    ck_assert_ptr_null(rtldsig_get_api(RTLDSIG_ABI_VERSION + 1));
    ck_assert_uint_eq(rtldsig_get_api(1)->size, sizeof(struct rtldsig_api));
}

/* The last member of each struct in ABI 1. If one moves, old hosts break. */
START_TEST(layout_of_abi_1_is_kept)
{
    const size_t pointer = sizeof(void *);
    ck_assert_uint_eq(offsetof(struct rtldsig_options, deallocate), 16 + 3 * pointer);
    ck_assert_uint_eq(offsetof(struct rtldsig_mapping, user), 48 + 2 * pointer);
    ck_assert_uint_eq(offsetof(struct rtldsig_pattern, source), 24 + 5 * pointer);
    ck_assert_uint_eq(offsetof(struct rtldsig_routine, pattern), 40 + 2 * pointer);
    ck_assert_uint_eq(offsetof(struct rtldsig_counter, name), 16 + pointer);
    ck_assert_uint_eq(offsetof(struct rtldsig_api, result_text), 8 + 14 * pointer);
}

START_TEST(newer_host_works_unless_it_asks_for_more)
{
    Host host;
    struct {
        struct rtldsig_options known;
        uint64_t later;
    } options = {host_options(&host), 1};
    options.known.size = sizeof options;
    ck_assert_int_eq(api->context_new(&options.known, &host.context), RTLDSIG_ERROR_ABI);
    options.later = 0;
    ck_assert_int_eq(api->context_new(&options.known, &host.context), 0);

    struct {
        struct rtldsig_mapping known;
        uint64_t later;
    } mapping = {host_mapping(&host, "ld.so", 0x5000), 0};
    mapping.known.size = sizeof mapping;
    ck_assert_int_eq(api->mapped(host.context, &mapping.known), RTLDSIG_FOUND);
    mapping.known.flags = 2;
    ck_assert_int_eq(api->mapped(host.context, &mapping.known), RTLDSIG_ERROR_ABI);
    mapping.known.flags = 0;
    mapping.later = 1;
    ck_assert_int_eq(api->mapped(host.context, &mapping.known), RTLDSIG_ERROR_ABI);
    host_stop(&host);
}

START_TEST(struct_older_than_any_release_is_refused)
{
    Host host;
    struct rtldsig_options options = host_options(&host);
    for (options.size = 0; options.size < sizeof options; options.size++)
        ck_assert_int_eq(api->context_new(&options, &host.context), RTLDSIG_ERROR_ABI);
    ck_assert_ptr_null(host.context);
    options.deallocate = NULL;
    ck_assert_int_eq(api->context_new(&options, &host.context), RTLDSIG_ERROR_ARGUMENT);

    host_start(&host, 0, 0);
    struct rtldsig_mapping mapping = host_mapping(&host, "ld.so", 0x5000);
    for (mapping.size = 0; mapping.size < offsetof(struct rtldsig_mapping, unwind_table);
         mapping.size++)
        ck_assert_int_eq(api->mapped(host.context, &mapping), RTLDSIG_ERROR_ABI);
    ck_assert_int_eq(api->mapped(host.context, &mapping), RTLDSIG_FOUND);
    ck_assert_int_eq(api->counter_get(host.context, 0, &(struct rtldsig_counter){.size = 8}),
                     RTLDSIG_ERROR_ABI);
    host_stop(&host);
}

/* Each matches half of the built-in pattern's routine. With them alone, an event finds two. */
static const char two_patterns[] = "pattern a\narch x86\nsymbol a\nkind resolve\n"
                                   "50 51 52 8b 54 24 10 8b 44 24 0c e8 exit jump\n"
                                   "pattern b\narch x86\nsymbol b\nkind resolve\n"
                                   "5a 8b 0c 24 89 04 24 8b 44 24 04 c2 exit ret\n";

enum {
    STEPS = 24
};

static int take_step(Host *host, int step)
{
    if (step % 8 == 0)
        return host_add(host, two_patterns);
    /* Every third goes over the one before. */
    return host_map(host, "ld.so", 0x10000 + 0x100 * (uint64_t)(step - (step % 3 == 0)));
}

/* Returns whether the allocation was reached. */
static int run_with_failure(int failing)
{
    Host host;
    struct rtldsig_options options = host_options(&host);
    options.flags = RTLDSIG_OPTION_NO_BUILTIN;
    host.failing_allocation = failing;
    int failures = 0, result = api->context_new(&options, &host.context);
    if (result < 0) {
        ck_assert_int_eq(result, RTLDSIG_ERROR_MEMORY);
        failures++;
        ck_assert_int_eq(api->context_new(&options, &host.context), 0);
    }
    for (int step = 0; step < STEPS; step++) {
        size_t patterns = host_pattern_count(&host), routines = host_routine_count(&host);
        result = take_step(&host, step);
        if (result >= 0)
            continue;
        ck_assert_int_eq(result, RTLDSIG_ERROR_MEMORY);
        failures++;
        ck_assert_uint_eq(host_pattern_count(&host), patterns);
        ck_assert_uint_eq(host_routine_count(&host), routines);
        ck_assert_int_ge(take_step(&host, step), 0);
    }
    ck_assert_uint_eq(host_pattern_count(&host), 6);
    ck_assert_uint_eq(host_routine_count(&host), 2 * 15);
    ck_assert_int_eq(failures, host.allocations >= failing);
    host_stop(&host);
    return failures;
}

START_TEST(every_allocation_may_fail)
{
    int failing = 1;
    while (run_with_failure(failing))
        failing++;
    ck_assert_int_gt(failing, 3 * STEPS);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_known_versions_get_a_table);
    tcase_add_test(tests, layout_of_abi_1_is_kept);
    tcase_add_test(tests, newer_host_works_unless_it_asks_for_more);
    tcase_add_test(tests, struct_older_than_any_release_is_refused);
    tcase_add_test(tests, every_allocation_may_fail);
}
