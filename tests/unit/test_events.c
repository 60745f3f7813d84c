/* Events, queries and counters. */
#include "fixture.h"

#include <elf.h>
#include <stdlib.h>

START_TEST(routine_is_reported_in_full)
{
    const uint64_t base = 0x7fff00005000, start = base + ROUTINE_OFFSET;
    Host host;
    host_start(&host, 0, 1);
    ck_assert_int_eq(host_map(&host, "ld.so", base), RTLDSIG_FOUND);
    const struct rtldsig_routine *routine = api->routine_get(host.context, 0);
    ck_assert_uint_eq(host_routine_count(&host), 1);
    ck_assert_uint_eq(routine->address, start);
    ck_assert_uint_eq(routine->vaddr, 0x1000 + ROUTINE_OFFSET);
    ck_assert_uint_eq(routine->length, ROUTINE_LENGTH);
    ck_assert_uint_eq(routine->fixup, base + FIXUP_OFFSET);
    ck_assert_uint_eq(routine->fixup_call_offset, 11);
    ck_assert_str_eq(routine->pattern->symbol, "_dl_runtime_resolve");
    ck_assert_uint_eq(routine->pattern->kind, RTLDSIG_KIND_RESOLVE);
    ck_assert_str_eq(host.log, "2 ld.so: _dl_runtime_resolve matches x86-glibc2.7: offset 0x1010, "
                               "address 0x7fff00005010, length 30\n");
    for (uint64_t address = base; address < base + CODE_SIZE; address++) {
        ck_assert_ptr_eq(api->routine_containing(host.context, address),
                         address - start < ROUTINE_LENGTH ? routine : NULL);
        ck_assert_int_eq(api->exit_kind_at(host.context, address),
                         address == start + EXIT_OFFSET ? RTLDSIG_EXIT_RET : RTLDSIG_EXIT_NONE);
    }
    ck_assert_int_eq(api->routine_mask(routine, 11), 0xff);
    ck_assert_int_eq(api->routine_mask(routine, 12), 0);
    ck_assert_int_eq(api->routine_mask(routine, ROUTINE_LENGTH), RTLDSIG_ERROR_INDEX);
    host_stop(&host);
}

START_TEST(ranges_come_and_go)
{
    Host host;
    host_start(&host, 0, 0);
    for (uint64_t i = 0; i < 40; i++)
        host_map(&host, "ld.so", 0x10000 + i * 7 % 40 * 0x100);
    host_map(&host, "ld.so", 0x10000);
    ck_assert_uint_eq(host_routine_count(&host), 40);
    for (size_t i = 0; i < 40; i++)
        ck_assert_uint_eq(api->routine_get(host.context, i)->address, 0x10010 + i * 0x100);

    api->unmapped(host.context, 0x10000, ROUTINE_OFFSET);
    api->unmapped(host.context, 0x10010 + ROUTINE_LENGTH, 1);
    api->unmapped(host.context, 0x10011, 0);
    ck_assert_uint_eq(host_routine_count(&host), 40);
    api->unmapped(host.context, 0x10010 + ROUTINE_LENGTH - 1, 1);
    host_map(&host, "libc.so.6", 0x10100);
    ck_assert_uint_eq(api->routine_get(host.context, 0)->address, 0x10210);
    ck_assert_int_eq(host_map(&host, "ld.so", (uint64_t)-CODE_SIZE), RTLDSIG_FOUND);
    api->unmapped(host.context, 1, UINT64_MAX);
    ck_assert_uint_eq(host_routine_count(&host), 0);
    ck_assert_str_eq(host.log, "");
    host_stop(&host);
}

START_TEST(bad_event_changes_nothing)
{
    Host host;
    host_start(&host, 0, 0);
    host_map(&host, "ld.so", 0x5000);
    ck_assert_int_eq(host_map(&host, "ld.so", (uint64_t)-2), RTLDSIG_ERROR_ARGUMENT);
    ck_assert_int_eq(api->unmapped(host.context, 2, UINT64_MAX), RTLDSIG_ERROR_ARGUMENT);
    ck_assert_int_eq(api->mapped(host.context, NULL), RTLDSIG_ERROR_ARGUMENT);
    host.code = NULL;
    ck_assert_int_eq(host_map(&host, "ld.so", 0x5000), RTLDSIG_ERROR_READ);
    ck_assert_uint_eq(host_routine_count(&host), 1);
    ck_assert_str_eq(api->result_text(RTLDSIG_ERROR_READ), "the object's code could not be read");
    host_stop(&host);
}

START_TEST(header_chooses_the_patterns)
{
    Host host;
    host_start(&host, 0, 1);
    struct rtldsig_mapping mapping = host_mapping(&host, "ld.so", 0x5000);
    mapping.elf_machine = EM_X86_64;
    ck_assert_int_eq(api->mapped(host.context, &mapping), RTLDSIG_UNRECOGNISED);
    mapping.elf_machine = EM_VAX;
    ck_assert_int_eq(api->mapped(host.context, &mapping), RTLDSIG_UNRECOGNISED);
    ck_assert_ptr_nonnull(
        strstr(host.log,
               "1 ld.so: unrecognised: no pattern matches this runtime linker's resolver (x32)"));
    ck_assert_ptr_nonnull(strstr(
        host.log, "ELF machine 75 (class 1, data 1) is not supported; run with LD_BIND_NOW=1"));
    ck_assert_str_eq(api->arch_name(EM_MIPS, ELFCLASS32, ELFDATA2LSB, EF_MIPS_ABI2), "mipsn32el");
    ck_assert_str_eq(api->arch_name(EM_ARM, ELFCLASS32, ELFDATA2MSB, EF_ARM_BE8), "arm");
    ck_assert_str_eq(api->arch_name(EM_ARM, ELFCLASS32, ELFDATA2MSB, 0), "armeb");
    ck_assert_str_eq(api->arch_name(EM_AARCH64, ELFCLASS64, ELFDATA2MSB, 0), "aarch64");
    host_stop(&host);
}

START_TEST(too_many_matches_are_refused)
{
    size_t size = (size_t)CODE_SIZE * (RTLDSIG_MAX_MATCHES + 1);
    uint8_t *code = malloc(size);
    for (size_t i = 0; i < size; i++)
        code[i] = x86_code[i % CODE_SIZE];
    Host host;
    host_start(&host, 0, 0);
    host.code = code;
    struct rtldsig_mapping mapping = host_mapping(&host, "ld.so", 0x5000);
    mapping.length = size;
    ck_assert_int_eq(api->mapped(host.context, &mapping), RTLDSIG_ERROR_LIMIT);
    mapping.length -= CODE_SIZE;
    ck_assert_int_eq(api->mapped(host.context, &mapping), RTLDSIG_FOUND);
    ck_assert_uint_eq(host_routine_count(&host), RTLDSIG_MAX_MATCHES);
    host_stop(&host);
    free(code);
}

static uint64_t counted(const Host *host, const char *group, const char *name)
{
    struct rtldsig_counter counter = {.size = sizeof counter};
    for (size_t i = 0; api->counter_get(host->context, i, &counter) == 0; i++)
        if (strcmp(counter.group, group) == 0 && strcmp(counter.name, name) == 0)
            return counter.value;
    return UINT64_MAX;
}

START_TEST(counters_count_and_reset)
{
    Host host;
    host_start(&host, 0, 0);
    host_map(&host, "ld.so", 0x5000);
    host_map(&host, "a.so", 0x6000);
    host_map(&host, "b.so", 0x7000);
    host_map(&host, "ld-musl-i386.so.1", 0x8000);
    api->unmapped(host.context, 0x6000, 1);
    ck_assert_uint_eq(counted(&host, "events", "mapped"), 4);
    ck_assert_uint_eq(counted(&host, "events", "unmapped"), 1);
    ck_assert_uint_eq(counted(&host, "objects skipped", "not a linker's name"), 2);
    ck_assert_uint_eq(counted(&host, "objects skipped", "no lazy binding"), 1);
    ck_assert_uint_eq(counted(&host, "bytes", "scanned"), CODE_SIZE);
    /* glibc's patterns share one anchor byte, and uClibc's has another. */
    ck_assert_uint_eq(counted(&host, "candidates", "anchor bytes"), 2);
    ck_assert_uint_eq(counted(&host, "matches", "resolve"), 1);
    api->counters_reset(host.context);
    ck_assert_uint_eq(counted(&host, "events", "mapped"), 0);
    ck_assert_uint_eq(host_routine_count(&host), 1);
    host_stop(&host);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, routine_is_reported_in_full);
    tcase_add_test(tests, ranges_come_and_go);
    tcase_add_test(tests, bad_event_changes_nothing);
    tcase_add_test(tests, header_chooses_the_patterns);
    tcase_add_test(tests, too_many_matches_are_refused);
    tcase_add_test(tests, counters_count_and_reset);
}
