/* Pattern files that must be refused, and the limits. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define HEAD(name) "pattern " name "\narch x86\nsymbol s\nkind resolve\n"
#define BODY "01 02 03 04 05 06 07 08 09 0a 0b 0c exit jump\n"

static const struct {
    const char *text;
    int error;
    const char *message;
} refusals[] = {
    {"format 3", RTLDSIG_ERROR_MALFORMED, "f:1: a newer rtldsig is needed for format version '3'"},
    {"format one", RTLDSIG_ERROR_MALFORMED, "f:1: a format version is a number"},
    {"\n\r\n50", RTLDSIG_ERROR_MALFORMED, "f:3: expected 'pattern NAME' before '50'"},
    {"pattern", RTLDSIG_ERROR_MALFORMED, "f:1: no value after 'pattern'"},
    {"pattern a b", RTLDSIG_ERROR_MALFORMED, "f:1: a name is one word"},
    {"pattern a\narch vax", RTLDSIG_ERROR_MALFORMED,
     "f:2: an arch is amd64, x86, aarch64 or another that 'rtldsig patterns' lists, not 'vax'"},
    {"pattern a\narch x86\nsymbol s\nkind dispatch\nc3 exit ret", RTLDSIG_ERROR_MALFORMED,
     "f:1: pattern a is of kind dispatch, which has no exit or fixup"},
    {"pattern a\nkind tlsdesc", RTLDSIG_ERROR_MALFORMED,
     "f:2: a kind is resolve, profile or dispatch"},
    {"pattern a\narch x86\nkind resolve\n" BODY, RTLDSIG_ERROR_MALFORMED,
     "f:1: pattern a has no symbol"},
    {HEAD("a"), RTLDSIG_ERROR_MALFORMED, "f:1: pattern a has no bytes"},
    {HEAD("a") "01 02", RTLDSIG_ERROR_MALFORMED, "f:1: pattern a has no exit"},
    {HEAD("a") "arch x86", RTLDSIG_ERROR_MALFORMED, "f:5: the pattern already has its 'arch'"},
    {HEAD("a") "50 5", RTLDSIG_ERROR_MALFORMED,
     "f:5: expected a keyword or a byte (48, ?? or 48/fc), not '5'"},
    {HEAD("a") "50/f", RTLDSIG_ERROR_MALFORMED, "not '50/f'"},
    {HEAD("a") "[50 exit ret", RTLDSIG_ERROR_MALFORMED, "f:5: expected a byte or a closing ]"},
    {HEAD("a") "[ ?? ] 50", RTLDSIG_ERROR_MALFORMED, "f:5: optional bytes need a fixed bit"},
    {HEAD("a") "[50] exit ret", RTLDSIG_ERROR_MALFORMED,
     "f:5: an instruction's bytes must come before 'exit'"},
    {HEAD("a") "50 exit", RTLDSIG_ERROR_MALFORMED, "f:5: an exit is jump or ret"},
    {HEAD("a") "50 fixup 51", RTLDSIG_ERROR_MALFORMED, "f:5: nothing may follow fixup"},
    {HEAD("a") "50 fixup\n51 fixup", RTLDSIG_ERROR_MALFORMED,
     "f:6: the pattern already has its 'fixup'"},
    {HEAD("a") "skip 4", RTLDSIG_ERROR_MALFORMED, "f:5: a pattern cannot start with 'skip'"},
    {HEAD("a") "50\nskip 1-4", RTLDSIG_ERROR_MALFORMED, "f:6: skip takes a number"},
    {HEAD("a") "50\nskip 99999999999999999999", RTLDSIG_ERROR_LIMIT,
     "f:6: the pattern passes the limit of a span"},
    {HEAD("a") "01 02 03 04 05 06 07 08 09 0a 0b 0c/fe [0d] exit jump", RTLDSIG_ERROR_WEAK,
     "f:1: pattern a is too weak: 11"},
    {HEAD("a") "90 90 90 90 90 90 90 90 90 90 90 90 ff e1 exit jump", RTLDSIG_ERROR_WEAK,
     "of 3 values"},
    {HEAD("a") BODY HEAD("a") "ff " BODY, RTLDSIG_ERROR_COLLISION,
     "f:6: pattern a collides with a at f:1: the name"},
    {HEAD("a") BODY HEAD("b") BODY, RTLDSIG_ERROR_COLLISION,
     "f:6: pattern b collides with a at f:1: the same bytes"},
    {HEAD("a") BODY "41/f1"
                    "\n" HEAD("b") BODY "4f/0f",
     RTLDSIG_ERROR_COLLISION, "the same bytes"},
    {HEAD("a") BODY "41 42\n" HEAD("b") BODY "skip 2", RTLDSIG_ERROR_COLLISION, "the same bytes"},
    {HEAD("a") "[f3] " BODY "[f2] c3\n" HEAD("b") "f3 " BODY "c3", RTLDSIG_ERROR_COLLISION,
     "the same bytes"},
};

START_TEST(refusal_names_line_and_cause_and_adds_nothing)
{
    Host host;
    host_start(&host, RTLDSIG_OPTION_NO_BUILTIN, 0);
    ck_assert_int_eq(host_add(&host, refusals[_i].text), refusals[_i].error);
    ck_assert_msg(strstr(host.log, refusals[_i].message), "%s", host.log);
    ck_assert_uint_eq(host_pattern_count(&host), 0);
    host_stop(&host);
}

START_TEST(patterns_that_differ_or_are_in_other_files_do_not_collide)
{
    Host host;
    host_start(&host, RTLDSIG_OPTION_NO_BUILTIN, 0);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(
            host_add(&host, HEAD("a") BODY "41/f1\n" HEAD("b") BODY "4e/0f\n" HEAD("c") BODY), 3);
    ck_assert_int_eq(api->patterns_add(host.context, "f", "p\0a\0", 4), RTLDSIG_ERROR_MALFORMED);
    ck_assert_ptr_nonnull(strstr(host.log, "UTF-8"));
    host_stop(&host);
}

/* Each text is `head`, then `repeated` as often as the limit allows; %x is the repetition. */
static const struct {
    const char *head, *repeated;
    int limit;
} limits[] = {
    {"", "\n", RTLDSIG_MAX_FILE_SIZE},
    {"", HEAD("p%1$x") BODY "%2$02x %3$02x\n", RTLDSIG_MAX_PATTERNS},
    {HEAD("a") BODY, "00 ", RTLDSIG_MAX_SPAN - 12},
    {HEAD("a") BODY "skip 1\n", "00\nskip 1\n", RTLDSIG_MAX_PIECES / 2 - 1},
    {HEAD("a") BODY, "[01]", RTLDSIG_MAX_OPTIONAL},
    {HEAD("a") BODY, "c3 exit ret\n", RTLDSIG_MAX_EXITS - 1},
    {HEAD("a") BODY "source ", "x", RTLDSIG_MAX_VALUE_LENGTH},
};

START_TEST(limit_is_exactly_as_stated)
{
    Host host;
    host_start(&host, RTLDSIG_OPTION_NO_BUILTIN, 0);
    const size_t capacity = RTLDSIG_MAX_FILE_SIZE + 2;
    char *text = malloc(capacity);
    size_t length = (size_t)snprintf(text, capacity, "%s", limits[_i].head);
    for (int i = 0; i <= limits[_i].limit; i++) {
        if (i == limits[_i].limit)
            ck_assert_int_ge(host_add(&host, text), 0);
        length += (size_t)snprintf(text + length, capacity - length, limits[_i].repeated, i, i >> 8,
                                   i & 0xff);
    }
    ck_assert_int_eq(host_add(&host, text), RTLDSIG_ERROR_LIMIT);
    ck_assert_ptr_nonnull(strstr(host.log, "limit of"));
    free(text);
    host_stop(&host);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, refusal_names_line_and_cause_and_adds_nothing, 0,
                        COUNT_OF(refusals));
    tcase_add_test(tests, patterns_that_differ_or_are_in_other_files_do_not_collide);
    tcase_add_loop_test(tests, limit_is_exactly_as_stated, 0, COUNT_OF(limits));
}
