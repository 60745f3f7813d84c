/* The shadow stack, driven by a host that is not QEMU. */
#include "engine/qemu/follow.h"
#include "engine/qemu/model.h"
#include "engine/qemu/record_writer.h"
#include "report/writers.h"
#include "suite.h"

static Graph *graph;
static Follower *follower;
static Stack *stack;

static const Function *function(const char *name)
{
    return graph_add_function(
        graph, &(FunctionRecord){.name = record_add_text(graph->record, name, strlen(name))});
}

/* Two one-byte instructions. Functions start at multiples of 0x100. */
static void execute(const Function *owner, uint64_t address, Flow flow, uint64_t target,
                    bool is_exit)
{
    Block model = {.address = address,
                   .end = address + 2,
                   .function = owner,
                   .target = target,
                   .instructions = 2,
                   .flow = flow,
                   .is_entry = address % 0x100 == 0,
                   .is_exit = is_exit};
    const Block *block = graph_add_block(graph, &model, (const uint8_t *)"\1\1");
    stack = follower_transfer(follower, stack, block);
    follower_count(stack, block->token);
}

static void start(void)
{
    g_autoptr(GError) error = NULL;
    graph = graph_new(record_create(NULL, &error));
    follower = follower_new(graph);
    stack = follower_start_thread(follower);
}

static void expect_profile(const char *expected)
{
    g_autoptr(Sources) sources = sources_new();
    g_autoptr(Profile) model = model_new(graph->record, sources);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < model->nodes->len; i++) {
        const Node *node = model->nodes->pdata[i];
        g_string_append_printf(text, "%s %d/%d", node->name, (int)node->self, (int)node->inclusive);
        for (guint j = 0; j < node->costs->len; j++) {
            const Cost *cost = &g_array_index(node->costs, Cost, j);
            if (cost->callee)
                g_string_append_printf(text, " >%s*%d", cost->callee->name, (int)cost->calls);
        }
        g_string_append(text, "; ");
    }
    ck_assert_str_eq(text->str, expected);
    follower_end_thread(follower, stack);
    follower_free(follower);
    graph_free(graph);
}

START_TEST(exit_is_a_return_and_a_call)
{
    const Function *caller = function("main"), *resolver = function("resolve"),
                   *callee = function("puts");
    execute(caller, 0x100, FLOW_CALL, 0x900, false);
    execute(graph->stub, 0x900, FLOW_INDIRECT_JUMP, 0, false);
    execute(resolver, 0x200, _i % 2 ? FLOW_RETURN : FLOW_INDIRECT_JUMP, 0, _i < 2);
    execute(callee, 0x300, FLOW_RETURN, 0, false);
    execute(caller, 0x102, FLOW_NEXT, 0, false);
    expect_profile(_i < 2 ? "main 6/10 >puts*1 >resolve*1; puts 2/2; resolve 2/2; "
                          : "main 6/10 >resolve*1; resolve 2/4 >puts*1; puts 2/2; ");
}

START_TEST(loop_of_tail_calls_does_not_grow_the_stack)
{
    const Function *ping = function("ping"), *pong = function("pong");
    for (int i = 0; i < 1000; i++) {
        execute(ping, 0x100, FLOW_JUMP, 0x200, false);
        execute(pong, 0x200, FLOW_JUMP, 0x100, false);
    }
    ck_assert_uint_eq(stack->depth, 2);
    expect_profile("ping 2000/4000 >pong*1000; pong 2000/3998 >ping*999; ");
}

START_TEST(signal_between_a_call_and_its_target)
{
    const Function *caller = function("main"), *handler = function("handler"),
                   *callee = function("puts");
    follower_add_handler(follower, 0x200);
    execute(caller, 0x100, FLOW_INDIRECT_CALL, 0, false);
    execute(handler, 0x200, FLOW_RETURN, 0, false);
    execute(function("restore"), 0x400, FLOW_NEXT, 0, false);
    stack = follower_sigreturn(follower, stack);
    execute(callee, 0x300, FLOW_NEXT, 0, false);
    expect_profile("(signal) 0/4 >handler*1 >restore*1; main 2/4 >puts*1; handler 2/2; puts 2/2; "
                   "restore 2/2; ");
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, NULL);
    tcase_add_loop_test(tests, exit_is_a_return_and_a_call, 0, 4);
    tcase_add_test(tests, loop_of_tail_calls_does_not_grow_the_stack);
    tcase_add_test(tests, signal_between_a_call_and_its_target);
}
