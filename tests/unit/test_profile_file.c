/* What a Profile holds beyond Callgrind's format comes back from its file. */
#include "suite.h"

#undef fail /* Check has one, and so has util/error.h */

#include "profile/inlined.h"
#include "profile/read_callgrind.h"
#include "profile/stacks.h"
#include "profile/write_callgrind.h"

#include <sys/mman.h>
#include <unistd.h>

/* main runs 5 itself and 7 in get, inlined in parse. From there it calls work, which runs 30. */
static Profile *make_profile(void)
{
    Profile *profile = profile_new();
    profile->thread_name = "pool #1";
    const char *file = profile_text(profile, "app.c"), *header = profile_text(profile, "get.h");
    Node *top = profile_add_node(profile, "main", "/app", (Position){.file = file});
    Node *work = profile_add_node(profile, "work", "/app", (Position){.file = file});
    const Inlined *parse = inlined_intern(profile, NULL, "parse(char const*)", "app.c", 4);
    const Inlined *get = inlined_intern(profile, parse, "get", "app.c", 9);
    ck_assert_ptr_eq(get, inlined_intern(profile, parse, "get", "app.c", 9));
    Position in_get = {.file = header, .line = 2, .inlined = get};
    profile_add_cost(profile, top, NULL, in_get, 0, 7);
    profile_add_cost(profile, top, NULL, (Position){.file = header, .line = 2}, 0, 5);
    profile_add_cost(profile, top, work, in_get, 3, 30);
    profile_add_cost(profile, work, NULL, (Position){.file = file, .line = 20}, 0, 30);
    top->inclusive = 42;

    guint32 root = stacks_add_context(profile, NO_CONTEXT, top, (Position){0}, 0);
    guint32 child = stacks_add_context(profile, root, work, in_get, 3);
    stacks_add_cost(profile, root, get, 3);
    stacks_add_cost(profile, child, NULL, 30);
    stacks_add_cost(profile, root, NULL, 5);
    stacks_add_cost(profile, root, get, 4);
    profile_finish(profile);
    return profile;
}

static Profile *read_back(const Profile *profile)
{
    g_autoptr(GString) text = write_callgrind(profile);
    int fd = memfd_create("profile", 0);
    ck_assert_int_eq(pwrite(fd, text->str, text->len, 0), text->len);
    g_autoptr(GError) error = NULL;
    Profile *copy = read_callgrind_descriptor(fd, "profile", &error);
    ck_assert_msg(copy, "%s", copy ? "" : error->message);
    return copy;
}

START_TEST(chains_come_back)
{
    g_autoptr(Profile) profile = make_profile();
    g_autoptr(Profile) copy = read_back(profile);
    ck_assert_str_eq(copy->thread_name, "pool #1");
    const Node *top = copy->nodes->pdata[0], *work = copy->nodes->pdata[1];
    ck_assert_uint_eq(top->costs->len, 3);
    ck_assert_ptr_null(node_cost(top, 0)->position.inlined);
    ck_assert_ptr_null(node_cost(work, 0)->position.inlined);
    const Inlined *get = node_cost(top, 1)->position.inlined;
    ck_assert_uint_eq(node_cost(top, 1)->cost, 7);
    ck_assert_ptr_eq(node_cost(top, 2)->position.inlined, get);
    ck_assert_str_eq(get->name, "get");
    ck_assert_str_eq(get->file, "app.c");
    ck_assert_int_eq(get->line, 9);
    ck_assert_str_eq(get->outer->name, "parse(char const*)");
    ck_assert_ptr_null(get->outer->outer);
}

START_TEST(stacks_come_back)
{
    g_autoptr(Profile) profile = make_profile();
    g_autoptr(Profile) copy = read_back(profile);
    ck_assert_uint_eq(copy->contexts->len, 2);
    const Context *contexts = (Context *)copy->contexts->data;
    ck_assert_uint_eq(contexts[0].parent, NO_CONTEXT);
    ck_assert_uint_eq(contexts[1].parent, 0);
    ck_assert_uint_eq(contexts[1].calls, 3);
    ck_assert_str_eq(contexts[1].node->name, "work");
    ck_assert_str_eq(contexts[1].call.file, "get.h");
    ck_assert_str_eq(contexts[1].call.inlined->name, "get");
    ck_assert_uint_eq(copy->context_costs->len, 3);
    const ContextCost *costs = (ContextCost *)copy->context_costs->data;
    ck_assert(costs[0].context == 0 && costs[0].cost == 5 && !costs[0].inlined);
    ck_assert(costs[1].context == 0 && costs[1].cost == 7 && costs[1].inlined);
    ck_assert(costs[2].context == 1 && costs[2].cost == 30);
}

START_TEST(stacks_that_miss_the_total_are_left_out)
{
    g_autoptr(Profile) profile = make_profile();
    stacks_add_cost(profile, 1, NULL, 1);
    g_autoptr(Profile) copy = read_back(profile);
    ck_assert(!stacks_are_recorded(copy));
    ck_assert_str_eq(g_array_index(copy->warnings, Warning, 0).kind, "bad-stacks");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, chains_come_back);
    tcase_add_test(tests, stacks_come_back);
    tcase_add_test(tests, stacks_that_miss_the_total_are_left_out);
}
