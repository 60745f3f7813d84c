/* Both followers, on short lists of events. Each block is one instruction. */
#include "graph_player.h"
#include "suite.h"

/* The stack pointer is given in words below the top of the first stack. */
#define SP(words) (0x100000 - (words)*WORD_SIZE)
#define BLOCK(at, words, ...)                                                                      \
    {                                                                                              \
        EVENT_BLOCK, at, SP(words), __VA_ARGS__                                                    \
    }
#define RUN(at, words) BLOCK(at, words, .flow = FLOW_JUMP)
#define JUMP(at, words, to) BLOCK(at, words, FLOW_JUMP, .target = (to))
#define CALL(at, words, to) BLOCK(at, words, FLOW_CALL, .target = (to))
#define CALL_POINTER(at, words) BLOCK(at, words, .flow = FLOW_INDIRECT_CALL)
#define JUMP_POINTER(at, words) BLOCK(at, words, .flow = FLOW_INDIRECT_JUMP)
#define RETURN(at, words) BLOCK(at, words, .flow = FLOW_RETURN)
#define EXIT(at, words, how) BLOCK(at, words, how, .is_exit = true)
#define SIGNAL_BEFORE(at, words)                                                                   \
    {                                                                                              \
        EVENT_SIGNAL, at, .sp = SP(words)                                                          \
    }
#define SIGRETURN(words)                                                                           \
    RUN(AT(RESTORER, 0), words),                                                                   \
    {                                                                                              \
        .kind = EVENT_SIGRETURN                                                                    \
    }

enum {
    SHORT_CUTS = 1,
    BY_ORDER = 2,
    SETUPS = 4,
    FAR = 0x8000 /* words to another stack */
};

#define PLAY(toggles, ...)                                                                         \
    const Event events[] = {__VA_ARGS__};                                                          \
    Outcome outcome =                                                                              \
        play(events, COUNT_OF(events), (Setup){_i & BY_ORDER, _i & SHORT_CUTS, toggles})

#define ASSERT_CALLS(caller, callee, count)                                                        \
    ck_assert_uint_eq(outcome.costs.calls[caller][callee], count)
#define ASSERT_COST(function, own, all)                                                            \
    ck_assert_uint_eq(outcome.costs.self[function], own);                                          \
    ck_assert_uint_eq(outcome.costs.inclusive[function], all)

START_TEST(a_first_call_goes_to_the_trampoline_and_then_to_its_function)
{
    for (Flow exit = FLOW_INDIRECT_JUMP; exit <= FLOW_RETURN;
         exit += FLOW_RETURN - FLOW_INDIRECT_JUMP) {
        PLAY(false, CALL(AT(MAIN, 0), 0, AT(STUB, 1)), JUMP_POINTER(AT(STUB, 1), 1),
             JUMP_POINTER(AT(STUB, 2), 1), RUN(AT(TRAMPOLINE, 0), 3),
             EXIT(AT(TRAMPOLINE, 1), 3, exit), RETURN(AT(ALPHA, 0), 1), RUN(AT(MAIN, 1), 0));
        ASSERT_CALLS(MAIN, TRAMPOLINE, 1);
        ASSERT_CALLS(MAIN, ALPHA, 1);
        ASSERT_CALLS(TRAMPOLINE, ALPHA, 0);
        ASSERT_COST(MAIN, 4, 7);
        ASSERT_COST(TRAMPOLINE, 2, 2);
        ck_assert_uint_eq(outcome.depth, 1);
    }
}
END_TEST

START_TEST(a_recursion_is_timed_once)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), CALL(AT(ALPHA, 0), 1, AT(ALPHA, 0)),
         CALL(AT(ALPHA, 0), 2, AT(ALPHA, 0)), RETURN(AT(ALPHA, 0), 3), RETURN(AT(ALPHA, 1), 2),
         RETURN(AT(ALPHA, 1), 1), RUN(AT(MAIN, 1), 0));
    ASSERT_CALLS(ALPHA, ALPHA, 2);
    ASSERT_COST(ALPHA, 5, 5);
}
END_TEST

START_TEST(a_loop_of_tail_calls_does_not_deepen_the_stack)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), JUMP(AT(ALPHA, 0), 1, AT(BETA, 0)),
         JUMP(AT(BETA, 0), 1, AT(ALPHA, 0)), JUMP(AT(ALPHA, 0), 1, AT(BETA, 0)),
         JUMP(AT(BETA, 0), 1, AT(ALPHA, 0)), RUN(AT(ALPHA, 0), 1));
    ASSERT_CALLS(ALPHA, BETA, 2);
    ASSERT_CALLS(BETA, ALPHA, 2);
    ck_assert_uint_eq(outcome.depth, 3);
}
END_TEST

START_TEST(the_way_back_from_a_cold_part_is_no_call)
{
    PLAY(false, JUMP(AT(MAIN, 0), 0, AT(ALPHA, 0)), JUMP(AT(ALPHA, 0), 0, AT(MAIN, 2)),
         RUN(AT(MAIN, 2), 0));
    ASSERT_CALLS(ALPHA, MAIN, 0);
    ASSERT_COST(ALPHA, 1, 1);
}
END_TEST

START_TEST(a_thunk_that_reads_the_pc_is_its_callers)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(STUB, 1)), RETURN(AT(STUB, 1), 1), RUN(AT(MAIN, 1), 0));
    ASSERT_COST(MAIN, 3, 3);
    ck_assert_uint_eq(outcome.depth, 1);
}
END_TEST

START_TEST(a_longjmp_closes_the_frames_that_it_skips)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), CALL(AT(ALPHA, 0), 1, AT(LONGJMP, 0)),
         JUMP_POINTER(AT(LONGJMP, 0), 2), RUN(AT(MAIN, 5), 0), RUN(AT(MAIN, 6), 0));
    ASSERT_CALLS(LONGJMP, MAIN, 0);
    ASSERT_COST(ALPHA, 1, 2);
}
END_TEST

START_TEST(a_handler_is_not_charged_to_what_it_interrupts)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(STUB, 1)), JUMP_POINTER(AT(STUB, 1), 1),
         SIGNAL_BEFORE(AT(ALPHA, 0), 1), RETURN(AT(HANDLER, 0), 100), SIGRETURN(99),
         RETURN(AT(ALPHA, 0), 1), RUN(AT(MAIN, 1), 0));
    ASSERT_CALLS(SIGNAL, HANDLER, 1);
    ASSERT_CALLS(MAIN, ALPHA, 1);
    ASSERT_COST(MAIN, 3, 4);
    ASSERT_COST(SIGNAL, 0, 2);
}
END_TEST

START_TEST(a_handler_can_be_called_through_a_pointer_and_be_interrupted_there)
{
    PLAY(false, CALL_POINTER(AT(MAIN, 0), 0), RUN(AT(HANDLER, 0), 1),
         SIGNAL_BEFORE(AT(HANDLER, 1), 1), RUN(AT(HANDLER, 0), 100), RETURN(AT(HANDLER, 1), 100),
         SIGRETURN(99), RETURN(AT(HANDLER, 1), 1), RUN(AT(MAIN, 1), 0));
    ASSERT_CALLS(MAIN, HANDLER, 1);
    ASSERT_CALLS(SIGNAL, HANDLER, 1);
    ASSERT_COST(MAIN, 2, 4);
    ASSERT_COST(HANDLER, 4, 4);
    ASSERT_COST(SIGNAL, 0, 3);
}
END_TEST

START_TEST(only_the_toggling_function_is_collected)
{
    PLAY(true, CALL(AT(MAIN, 0), 0, AT(TOGGLER, 0)), CALL(AT(TOGGLER, 0), 1, AT(ALPHA, 0)),
         RETURN(AT(ALPHA, 0), 2), RETURN(AT(TOGGLER, 1), 1), CALL(AT(MAIN, 1), 0, AT(ALPHA, 0)),
         RETURN(AT(ALPHA, 0), 1), RUN(AT(MAIN, 2), 0));
    ASSERT_CALLS(MAIN, TOGGLER, 1);
    ASSERT_CALLS(MAIN, ALPHA, 0);
    ASSERT_COST(MAIN, 0, 3);
}
END_TEST

START_TEST(a_child_counts_from_its_fork)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), RUN(AT(ALPHA, 0), 1), {.kind = EVENT_FORK},
         RETURN(AT(ALPHA, 1), 1), RUN(AT(MAIN, 1), 0));
    ASSERT_CALLS(MAIN, ALPHA, 0);
    ASSERT_COST(ALPHA, 1, 1);
    ASSERT_COST(MAIN, 1, 2);
}
END_TEST

START_TEST(a_suspended_coroutine_is_charged_nothing)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(SWITCHER, 0)), RETURN(AT(SWITCHER, 0), 1),
         CALL(AT(ALPHA, 0), FAR, AT(SWITCHER, 0)), RETURN(AT(SWITCHER, 0), FAR + 1),
         RUN(AT(MAIN, 1), 0), CALL(AT(MAIN, 2), 0, AT(SWITCHER, 0)), RETURN(AT(SWITCHER, 0), 1),
         RUN(AT(ALPHA, 1), FAR));
    ASSERT_CALLS(SWITCHER, ALPHA, 0);
    ASSERT_COST(MAIN, 3, 5);
    ASSERT_COST(ALPHA, 2, 3);
}
END_TEST

START_TEST(collection_ends_with_the_coroutine_that_began_it)
{
    PLAY(true, CALL(AT(MAIN, 0), 0, AT(SWITCHER, 0)), RETURN(AT(SWITCHER, 0), 1),
         RETURN(AT(TOGGLER, 0), FAR), CALL(AT(ALPHA, 0), FAR - 1, AT(SWITCHER, 0)),
         RETURN(AT(SWITCHER, 0), FAR), RUN(AT(MAIN, 1), 0));
    ASSERT_COST(TOGGLER, 1, 1);
    ck_assert_uint_eq(outcome.clock, 1);
}
END_TEST

START_TEST(collection_ends_with_a_function_whose_call_was_not_seen)
{
    PLAY(true, RETURN(AT(TOGGLER, 3), 1), RUN(AT(MAIN, 1), 0));
    ck_assert_uint_eq(outcome.clock, 1);
}
END_TEST

START_TEST(a_call_on_a_higher_stack_is_a_call)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), CALL(AT(ALPHA, 0), 1, AT(BETA, 0)),
         CALL(AT(BETA, 0), -FAR, AT(GAMMA, 0)), CALL(AT(GAMMA, 0), 1 - FAR, AT(LONGJMP, 0)),
         JUMP_POINTER(AT(LONGJMP, 0), 2 - FAR), CALL(AT(BETA, 5), -FAR, AT(LONGJMP, 0)),
         JUMP_POINTER(AT(LONGJMP, 0), 1 - FAR), RETURN(AT(ALPHA, 5), 1), RUN(AT(MAIN, 1), 0));
    ASSERT_COST(MAIN, 2, 9);
    ASSERT_COST(ALPHA, 2, 7);
    ASSERT_COST(BETA, 2, 5);
    ASSERT_COST(GAMMA, 1, 2);
}
END_TEST

#define STORE(words, value)                                                                        \
    {                                                                                              \
        EVENT_STORE, .sp = SP(words), .target = (value)                                            \
    }

/* As in Go: the switcher calls the code that copies the stack from another one, which jumps back.
 */
#define MOVE_THEN_RETURN(stored)                                                                   \
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), CALL(AT(ALPHA, 0), 1, AT(SWITCHER, 0)),        \
         CALL(AT(SWITCHER, 0), 2, AT(LONGJMP, 0)), JUMP_POINTER(AT(LONGJMP, 0), -FAR),             \
         STORE(FAR + 1, stored), RETURN(AT(ALPHA, 1), FAR + 1), RUN(AT(MAIN, 1), FAR))

START_TEST(a_moved_stack_keeps_its_callers)
{
    MOVE_THEN_RETURN(AT(MAIN, 1));
    ASSERT_COST(MAIN, 2, 6);
    ASSERT_COST(ALPHA, 2, 4);
    ck_assert_uint_eq(outcome.guesses, 0);
}
END_TEST

START_TEST(a_stack_with_other_callers_is_a_guess)
{
    MOVE_THEN_RETURN(AT(BETA, 1));
    ck_assert_uint_eq(outcome.guesses, 1);
}
END_TEST

START_TEST(a_jump_from_a_large_frame_keeps_the_stack)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)), JUMP_POINTER(AT(ALPHA, 0), 1),
         JUMP(AT(BETA, 3), FAR, AT(ALPHA, 4)), RETURN(AT(ALPHA, 4), FAR), RUN(AT(MAIN, 1), 0));
    ASSERT_COST(MAIN, 2, 5);
    ASSERT_CALLS(BETA, ALPHA, 0);
}
END_TEST

START_TEST(a_conditional_return_may_fall_through)
{
    PLAY(false, CALL(AT(MAIN, 0), 0, AT(ALPHA, 0)),
         BLOCK(AT(ALPHA, 0), 1, FLOW_RETURN, .is_conditional = true),
         BLOCK(AT(ALPHA, 1), 1, FLOW_RETURN, .is_conditional = true), RUN(AT(MAIN, 1), 0));
    ASSERT_COST(ALPHA, 2, 2);
    ck_assert_uint_eq(outcome.depth, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *for_both[] = {a_first_call_goes_to_the_trampoline_and_then_to_its_function,
                               a_recursion_is_timed_once,
                               a_loop_of_tail_calls_does_not_deepen_the_stack,
                               the_way_back_from_a_cold_part_is_no_call,
                               a_thunk_that_reads_the_pc_is_its_callers,
                               a_longjmp_closes_the_frames_that_it_skips,
                               a_call_on_a_higher_stack_is_a_call,
                               a_handler_is_not_charged_to_what_it_interrupts,
                               a_handler_can_be_called_through_a_pointer_and_be_interrupted_there,
                               only_the_toggling_function_is_collected,
                               a_child_counts_from_its_fork};
    for (size_t i = 0; i < sizeof for_both / sizeof *for_both; i++)
        tcase_add_loop_test(tests, for_both[i], 0, SETUPS);
    tcase_add_loop_test(tests, a_moved_stack_keeps_its_callers, 0, BY_ORDER);
    tcase_add_loop_test(tests, a_stack_with_other_callers_is_a_guess, 0, BY_ORDER);
    tcase_add_loop_test(tests, a_jump_from_a_large_frame_keeps_the_stack, 0, SETUPS);
    tcase_add_loop_test(tests, a_suspended_coroutine_is_charged_nothing, 0, BY_ORDER);
    tcase_add_loop_test(tests, collection_ends_with_the_coroutine_that_began_it, 0, BY_ORDER);
    tcase_add_loop_test(tests, collection_ends_with_a_function_whose_call_was_not_seen, 0,
                        BY_ORDER);
    tcase_add_loop_test(tests, a_conditional_return_may_fall_through, BY_ORDER, SETUPS);
}
