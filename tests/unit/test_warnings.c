/* ABI 2: warnings, what a host may add to an event, inferred routines and dispatch stubs. */
#include "fixture.h"

#include <stdio.h>

enum {
    BASE = 0x5000,
    BIAS = BASE - 0x1000,
    START = BASE + ROUTINE_OFFSET,
    /* The image: code, then an unwind table of one entry, then its record. */
    TABLE_OFFSET = 1024,
    TABLE_SIZE = 20,
    RECORD_OFFSET = TABLE_OFFSET + TABLE_SIZE,
    IMAGE_SIZE = RECORD_OFFSET + 16
};

typedef struct {
    Host host;
    struct rtldsig_mapping mapping;
    uint8_t bytes[IMAGE_SIZE];
} Image;

static const void *read_image(void *user, uint64_t address, uint64_t length)
{
    const Image *image = user;
    uint64_t offset = address - BASE;
    return offset <= IMAGE_SIZE && length <= IMAGE_SIZE - offset ? image->bytes + offset : NULL;
}

static void image_start(Image *image, uint32_t flags)
{
    host_start(&image->host, flags, 1);
    memset(image->bytes, 0, sizeof image->bytes);
    memcpy(image->bytes, x86_code, CODE_SIZE);
    image->mapping = host_mapping(&image->host, "ld.so", BASE);
    image->mapping.length = TABLE_OFFSET;
    image->mapping.read = read_image;
    image->mapping.user = image;
}

static int image_map(Image *image)
{
    return api->mapped(image->host.context, &image->mapping);
}

static void put_word(Image *image, size_t offset, int32_t value)
{
    for (size_t i = 0; i < 4; i++)
        image->bytes[offset + i] = (uint8_t)((uint32_t)value >> 8 * i);
}

static void put_call(Image *image, int offset)
{
    image->bytes[offset] = 0xe8;
    put_word(image, (size_t)offset + 1, FIXUP_OFFSET - (offset + 5));
}

static void put_unwind_record(Image *image, int offset, int length)
{
    memcpy(image->bytes + TABLE_OFFSET, (uint8_t[]){1, 0x1b, 0x03, 0x3b}, 4);
    put_word(image, TABLE_OFFSET + 8, 1);
    put_word(image, TABLE_OFFSET + 12, offset - TABLE_OFFSET);
    put_word(image, TABLE_OFFSET + 16, TABLE_SIZE);
    put_word(image, RECORD_OFFSET + 8, offset - (RECORD_OFFSET + 8));
    put_word(image, RECORD_OFFSET + 12, length);
    image->mapping.unwind_table = BASE + TABLE_OFFSET;
    image->mapping.unwind_table_length = TABLE_SIZE;
}

/* `expected` has "KIND VADDR;" for each warning. */
static void check_warnings(const Image *image, const char *expected)
{
    char listed[512] = "";
    const struct rtldsig_warning *warning;
    for (size_t i = 0; (warning = api->warning_get(image->host.context, i)); i++) {
        size_t used = strlen(listed);
        ck_assert_int_gt(snprintf(listed + used, sizeof listed - used, "%s %llx;", warning->kind,
                                  (unsigned long long)warning->vaddr),
                         0);
        ck_assert_uint_eq(warning->address, warning->vaddr ? warning->vaddr + BIAS : BASE);
        ck_assert_int_eq(strncmp(warning->message, "ld.so: ", 7), 0);
        ck_assert_ptr_nonnull(strstr(image->host.log, warning->message));
    }
    ck_assert_str_eq(listed, expected);
}

static const uint32_t exit_offset = EXIT_OFFSET;
static const uint8_t exit_kind = RTLDSIG_EXIT_RET;

static struct rtldsig_inferred inferred_at(uint64_t address, uint32_t length)
{
    return (struct rtldsig_inferred){.size = sizeof(struct rtldsig_inferred),
                                     .address = address,
                                     .length = length,
                                     .kind = RTLDSIG_KIND_RESOLVE,
                                     .fixup_call_offset = 11,
                                     .exit_count = 1,
                                     .exit_offsets = &exit_offset,
                                     .exit_kinds = &exit_kind,
                                     .symbol = "symbol",
                                     .name = "name"};
}

static int image_add(Image *image, const struct rtldsig_inferred *routine)
{
    return api->routines_add(image->host.context, &image->mapping, &routine, 1);
}

START_TEST(profile_routine_alone_is_unrecognised)
{
    Image image;
    image_start(&image, RTLDSIG_OPTION_NO_BUILTIN);
    host_add(&image.host, "pattern p\narch x86\nsymbol p\nkind profile\n"
                          "50 51 52 8b 54 24 10 8b 44 24 0c e8 exit jump\n");
    ck_assert_int_eq(image_map(&image), RTLDSIG_UNRECOGNISED);
    ck_assert_uint_eq(host_routine_count(&image.host), 1);
    check_warnings(&image, "unrecognised 0;");
    api->unmapped(image.host.context, BASE, TABLE_OFFSET);
    check_warnings(&image, "");
    host_stop(&image.host);
}

START_TEST(stray_caller_is_named_by_its_record_or_its_call)
{
    Image image;
    image_start(&image, 0);
    put_call(&image, 0x105);
    ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
    check_warnings(&image, "stray-caller 1105;");
    put_call(&image, 0x110);
    put_unwind_record(&image, 0x100, 0x20);
    image_map(&image);
    check_warnings(&image, "stray-caller 1100;");
    host_stop(&image.host);
}

START_TEST(call_from_the_lookup_functions_is_stray_only_if_an_exit_follows)
{
    enum {
        CALL = 700,
        ROUTINE = 960
    };
    Image image;
    image_start(&image, 0);
    memmove(image.bytes + ROUTINE, image.bytes + ROUTINE_OFFSET, ROUTINE_LENGTH);
    memset(image.bytes, 0, CODE_SIZE);
    put_call(&image, ROUTINE + 11);
    put_call(&image, CALL);
    ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
    check_warnings(&image, "");
    memcpy(image.bytes + CALL + 40, x86_code + ROUTINE_OFFSET + EXIT_OFFSET, 3);
    image_map(&image);
    check_warnings(&image, "stray-caller 12bc;");

    /* One byte is no evidence. */
    image.bytes[CALL + 40] = image.bytes[ROUTINE + EXIT_OFFSET] = 0xc3;
    struct rtldsig_inferred given = inferred_at(BASE + ROUTINE, EXIT_OFFSET + 1);
    ck_assert_int_eq(image_add(&image, &given), RTLDSIG_FOUND);
    check_warnings(&image, "");
    host_stop(&image.host);
}

START_TEST(changed_neighbour_is_a_near_miss)
{
    Image image;
    image_start(&image, 0);
    memcpy(image.bytes + 48, x86_code + ROUTINE_OFFSET, ROUTINE_LENGTH);
    image.bytes[48 + 11] = 0x90;
    image_map(&image);
    check_warnings(&image, "near-miss 1030;");
    host_stop(&image.host);
}

START_TEST(warnings_past_the_limit_are_announced)
{
    Image image;
    image_start(&image, 0);
    image.mapping.length = 512;
    for (int offset = 64; offset < 500; offset += 5)
        put_call(&image, offset);
    image_map(&image);
    ck_assert_str_eq(api->warning_get(image.host.context, 0)->kind, "too-many");
    ck_assert_ptr_nonnull(api->warning_get(image.host.context, RTLDSIG_MAX_WARNINGS));
    ck_assert_ptr_null(api->warning_get(image.host.context, RTLDSIG_MAX_WARNINGS + 1));
    host_stop(&image.host);
}

static const struct {
    int start, length;
    const char *warnings;
} records[] = {
    {ROUTINE_OFFSET, ROUTINE_LENGTH, ""},
    {ROUTINE_OFFSET - 2, ROUTINE_LENGTH + 2, ""}, /* on padding */
    {0, ROUTINE_OFFSET + ROUTINE_LENGTH, "wrong-range 1010;"},
    {ROUTINE_OFFSET + 1, ROUTINE_LENGTH - 1, "wrong-range 1010;"},
    {ROUTINE_OFFSET, ROUTINE_LENGTH + 1, "wrong-range 1010;"},
    {0, ROUTINE_OFFSET, ""}, /* another function's */
    {512, 16, ""},
};

START_TEST(match_is_compared_with_its_record)
{
    Image image;
    image_start(&image, 0);
    put_unwind_record(&image, records[_i].start, records[_i].length);
    ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
    check_warnings(&image, records[_i].warnings);
    host_stop(&image.host);
}

START_TEST(damaged_unwind_table_costs_no_routine)
{
    Image image;
    image_start(&image, 0);
    for (size_t offset = TABLE_OFFSET; offset < IMAGE_SIZE; offset++) {
        put_unwind_record(&image, ROUTINE_OFFSET, ROUTINE_LENGTH);
        image.bytes[offset] ^= 0xc5;
        ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
        ck_assert_uint_eq(api->routine_get(image.host.context, 0)->address, START);
    }
    image.mapping.unwind_table_length = UINT64_MAX;
    ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
    host_stop(&image.host);
}

START_TEST(active_resolver_must_start_a_routine)
{
    Image image;
    image_start(&image, 0);
    const uint64_t slots[] = {START, BASE + TABLE_OFFSET, START + 1, BASE + 0x200};
    const char *warnings[] = {"", "", "unknown-resolver 1011;", "unknown-resolver 1200;"};
    for (size_t i = 0; i < 4; i++) {
        image.mapping.active_resolver = slots[i];
        ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
        check_warnings(&image, warnings[i]);
    }
    host_stop(&image.host);
}

START_TEST(inferred_routine_settles_a_miss)
{
    Image image;
    image_start(&image, RTLDSIG_OPTION_NO_BUILTIN);
    image.mapping.active_resolver = START;
    put_call(&image, 0x100);
    ck_assert_int_eq(image_map(&image), RTLDSIG_UNRECOGNISED);
    check_warnings(&image, "unrecognised 0;unknown-resolver 1010;");

    struct rtldsig_inferred given = inferred_at(START, ROUTINE_LENGTH);
    ck_assert_int_eq(image_add(&image, &given), RTLDSIG_FOUND);
    check_warnings(&image, "stray-caller 1100;");
    const struct rtldsig_routine *routine = api->routine_containing(image.host.context, START + 1);
    ck_assert(routine->inferred && routine->vaddr == START - BIAS);
    ck_assert_uint_eq(routine->fixup, BASE + FIXUP_OFFSET);
    ck_assert_str_eq(routine->pattern->symbol, "symbol");
    ck_assert_str_eq(routine->pattern->arch, "x86");
    ck_assert_int_eq(api->routine_mask(routine, 0), 0);
    ck_assert_int_eq(api->exit_kind_at(image.host.context, START + EXIT_OFFSET), RTLDSIG_EXIT_RET);
    ck_assert_uint_eq(host_pattern_count(&image.host), 0);

    size_t logged = strlen(image.host.log);
    image_add(&image, &given);
    ck_assert_ptr_null(strstr(image.host.log + logged, "unsure"));
    host_stop(&image.host);
}

START_TEST(inferred_routine_displaces_only_a_partial_match)
{
    Image image;
    image_start(&image, 0);
    memmove(image.bytes + ROUTINE_OFFSET + 1, image.bytes + ROUTINE_OFFSET, ROUTINE_LENGTH);
    image.bytes[ROUTINE_OFFSET] = 0xfc;
    image_map(&image);
    check_warnings(&image, "late-start 1011;");
    struct rtldsig_inferred given = inferred_at(START + 1, ROUTINE_LENGTH);
    image_add(&image, &given);
    ck_assert(!api->routine_get(image.host.context, 0)->inferred);
    given = inferred_at(START, ROUTINE_LENGTH + 1);
    image_add(&image, &given);
    ck_assert_uint_eq(host_routine_count(&image.host), 1);
    ck_assert_uint_eq(api->routine_get(image.host.context, 0)->address, START);
    check_warnings(&image, "");
    host_stop(&image.host);
}

START_TEST(unsure_code_gives_one_warning)
{
    Image image;
    image_start(&image, 0);
    put_call(&image, 0x10b);
    struct rtldsig_inferred given = {.size = sizeof given,
                                     .flags = RTLDSIG_INFERRED_UNSURE,
                                     .address = BASE + 0x100,
                                     .length = ROUTINE_LENGTH};
    ck_assert_int_eq(image_add(&image, &given), RTLDSIG_FOUND);
    check_warnings(&image, "stray-caller 1100;");
    ck_assert_uint_eq(host_routine_count(&image.host), 1);
    host_stop(&image.host);
}

START_TEST(bad_inferred_routine_changes_nothing)
{
    Image image;
    image_start(&image, RTLDSIG_OPTION_NO_BUILTIN);
    image_map(&image);
    struct rtldsig_inferred bad[9];
    for (size_t i = 0; i < 9; i++)
        bad[i] = inferred_at(START, ROUTINE_LENGTH);
    bad[0].address = BASE - 1;
    bad[1].address = BASE + TABLE_OFFSET - 1;
    bad[2].length = EXIT_OFFSET;
    bad[3].exit_count = 0;
    bad[4].symbol = NULL;
    bad[5].fixup_call_offset = ROUTINE_LENGTH;
    bad[6].kind = 4;
    bad[7].flags = 2;
    bad[8].size = 8;
    for (size_t i = 0; i < 9; i++)
        ck_assert_int_eq(image_add(&image, &bad[i]),
                         i < 6 ? RTLDSIG_ERROR_ARGUMENT : RTLDSIG_ERROR_ABI);
    check_warnings(&image, "unrecognised 0;");
    host_stop(&image.host);
}

START_TEST(every_allocation_of_routines_add_may_fail)
{
    Image image;
    image_start(&image, RTLDSIG_OPTION_NO_BUILTIN);
    put_call(&image, 0x100);
    image_map(&image);
    struct rtldsig_inferred given = inferred_at(START, ROUTINE_LENGTH);
    int failing = 1;
    for (;; failing++) {
        image.host.failing_allocation = image.host.allocations + failing;
        int result = image_add(&image, &given);
        if (result == RTLDSIG_FOUND)
            break;
        ck_assert_int_eq(result, RTLDSIG_ERROR_MEMORY);
        ck_assert_uint_eq(host_routine_count(&image.host), 0);
        check_warnings(&image, "unrecognised 0;");
    }
    ck_assert_int_gt(failing, 4);
    host_stop(&image.host);
}

/* glibc 2.25's _dl_runtime_resolve_avx_opt, and the padding after it. */
static const uint8_t stub[32] = {0x50, 0x51, 0x52, 0xb9, 1,    0,    0,    0,    0x0f, 0x01, 0xd0,
                                 0x41, 0x89, 0xc3, 0x5a, 0x59, 0x58, 0x41, 0x83, 0xe3, 0x04, 0xf2,
                                 0x0f, 0x84, 0x24, 0x09, 0,    0,    0x0f, 0x1f, 0x40, 0};

START_TEST(dispatch_stub_is_shown_only_on_request)
{
    const size_t asked = (size_t)_i;
    Image image;
    image_start(&image, asked ? RTLDSIG_OPTION_DISPATCH : 0);
    ck_assert_int_eq(host_add(&image.host,
                              "format 2\npattern r\narch amd64\nsymbol r\nkind resolve\n"
                              "50 51 52 8b 54 24 10 8b 44 24 0c e8 exit jump\n"
                              "pattern d\narch amd64\nsymbol d\nkind dispatch\n"
                              "01 02 03 04 05 06 07 08 09 0a 0b 0c\n"),
                     1 + _i);
    memmove(image.bytes + 64, x86_code + ROUTINE_OFFSET, 12);
    memset(image.bytes, 0, 32);
    memcpy(image.bytes + 32, stub, sizeof stub);
    image.mapping.elf_machine = 62;
    image.mapping.elf_class = 2;
    image.mapping.active_resolver = BASE + 32;
    ck_assert_int_eq(image_map(&image), RTLDSIG_FOUND);
    check_warnings(&image, "");
    ck_assert_uint_eq(host_routine_count(&image.host), 1 + asked);
    const struct rtldsig_routine *first = api->routine_get(image.host.context, 0);
    ck_assert_str_eq(first->pattern->symbol, asked ? "_dl_runtime_resolve_avx_opt" : "r");
    ck_assert_uint_eq(first->exit_count, !asked);

    size_t stubs = 0;
    for (size_t i = 0; i < host_pattern_count(&image.host); i++)
        stubs += api->pattern_get(image.host.context, i)->kind == RTLDSIG_KIND_DISPATCH;
    ck_assert_uint_eq(stubs, asked ? 9 : 0);
    host_stop(&image.host);
}

START_TEST(filename_chooses_between_equal_patterns)
{
    Image image;
    image_start(&image, RTLDSIG_OPTION_NO_BUILTIN);
    ck_assert_int_eq(host_add(&image.host, "pattern a\narch x86\nsymbol a\nkind resolve\n"
                                           "50 51 52 8b 54 24 10 8b 44 24 0c e8 exit jump\n"
                                           "pattern b\narch x86\nsymbol b\nkind resolve\n"
                                           "filename uClibc\n"
                                           "50 51 52 8b 54 24 10 8b 44 24 0c e8 exit jump\n"),
                     2);
    const char *paths[] = {"/uClibc/ld.so", "/lib/ld-uClibc-1.0.54.so (deleted)"};
    for (size_t i = 0; i < 2; i++) {
        image.mapping.path = paths[i];
        image_map(&image);
        ck_assert_str_eq(api->routine_get(image.host.context, 0)->pattern->name, i ? "b" : "a");
    }
    host_stop(&image.host);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, profile_routine_alone_is_unrecognised);
    tcase_add_test(tests, stray_caller_is_named_by_its_record_or_its_call);
    tcase_add_test(tests, call_from_the_lookup_functions_is_stray_only_if_an_exit_follows);
    tcase_add_test(tests, changed_neighbour_is_a_near_miss);
    tcase_add_test(tests, warnings_past_the_limit_are_announced);
    tcase_add_loop_test(tests, match_is_compared_with_its_record, 0,
                        sizeof records / sizeof *records);
    tcase_add_test(tests, damaged_unwind_table_costs_no_routine);
    tcase_add_test(tests, active_resolver_must_start_a_routine);
    tcase_add_test(tests, inferred_routine_settles_a_miss);
    tcase_add_test(tests, inferred_routine_displaces_only_a_partial_match);
    tcase_add_test(tests, unsure_code_gives_one_warning);
    tcase_add_test(tests, bad_inferred_routine_changes_nothing);
    tcase_add_test(tests, every_allocation_of_routines_add_may_fail);
    tcase_add_loop_test(tests, dispatch_stub_is_shown_only_on_request, 0, 2);
    tcase_add_test(tests, filename_chooses_between_equal_patterns);
}
