/* The filter by file name. */
#include "fixture.h"

static const char *const linkers[] = {"/lib64/ld-linux-x86-64.so.2",
                                      "/libx32/ld-linux-x32.so.2",
                                      "/lib/ld-linux.so.2",
                                      "/lib/ld-linux.so.3",
                                      "/lib/ld-linux-aarch64_be.so.1",
                                      "/lib/ld-linux-armhf.so.3",
                                      "/lib/ld.so.1",
                                      "/lib64/ld64.so.2",
                                      "/lib/ld-linux-riscv64-lp64d.so.1",
                                      "/lib/ld-linux-cskyv2-hf.so.1",
                                      "/lib32/ld-linux-mipsn8.so.1",
                                      "/lib/ld-x86-64.so.1",
                                      "/lib/ld-2.17.so",
                                      "ld-2.12.2.so",
                                      "/usr/bin/ld.so",
                                      "elf/ld.so",
                                      "ld.so",
                                      "/nix/store/abc-glibc-2.40-66/lib/ld-linux-x86-64.so.2",
                                      "/proc/7/root/my libs/ld-linux.so.2",
                                      "/usr/lib/i386-linux-gnu/ld-2.31.so (deleted)",
                                      "/lib/ld-uClibc.so.0",
                                      "/lib/ld-uClibc-1.0.54.so",
                                      "ld64-uClibc-1.0.9.so",
                                      "/lib/ld-uClibc-0.9.33.2.so",
                                      "ld64-uClibc.so.1",
                                      "/libexec/ld-elf.so.1",
                                      "/usr/libexec/ld.elf_so",
                                      "/libexec/ld.elf_so-i386",
                                      "/lib32/ld-linux-loongarch-ilp32s.so.1"};

static const char *const others[] = {"/sbin/ldconfig",
                                     "/usr/libdata/debug/libexec/ld.elf_so.debug",
                                     "/usr/libdata/debug/libexec/ld.elf_so-i386.debug",
                                     "/usr/share/man/man1/ld.elf_so.1",
                                     "libuClibc-1.0.54.so",
                                     "ld-uClibc-config.so",
                                     "ld-uClibc-1.so",
                                     "/usr/lib/libicudata.so.72",
                                     "/usr/lib/libldb.so.2",
                                     "/usr/lib/ldb/ld-plugin-1.0.so",
                                     "ldd",
                                     "ld",
                                     "ld.bfd",
                                     "ld.gold",
                                     "ld.lld",
                                     "ld64.lld",
                                     "/etc/ld.so.cache",
                                     "/etc/ld.so.conf",
                                     "/etc/ld.so.preload",
                                     "/etc/ld.so.conf.d/libc.conf",
                                     "libldap.so.2",
                                     "/lib/ldb/ldap.so",
                                     "ldscripts/elf_i386.x",
                                     "ld-musl-config",
                                     "ld-2.31.so.debug",
                                     "ld-linux.so.2.debug",
                                     "old-linux.so.2",
                                     "/lib/ld-linux.so.2/libfoo.so",
                                     "/lib/ld.so/",
                                     "ld-2.so",
                                     "ld-linux-.so.2",
                                     "ld.so.",
                                     "libc.so",
                                     "linker64",
                                     "",
                                     " (deleted)",
                                     ".so",
                                     ".1",
                                     NULL};

START_TEST(linker_is_scanned)
{
    Host host;
    host_start(&host, 0, 0);
    ck_assert_int_eq(host_map(&host, linkers[_i], 0x5000), RTLDSIG_FOUND);
    ck_assert_int_eq(host.reads, 1);
    host_stop(&host);
}

START_TEST(other_object_costs_no_read_and_no_allocation)
{
    Host host;
    host_start(&host, 0, 2);
    ck_assert_int_eq(host_map(&host, others[_i], 0x5000), RTLDSIG_NOT_A_LINKER);
    ck_assert_int_eq(host.reads, 0);
    ck_assert_int_eq(host.allocations, 1);
    ck_assert_ptr_nonnull(strstr(host.log, "skipped: not a runtime linker's name"));
    host_stop(&host);
}

static const struct {
    const char *path;
    uint32_t interpreter, flags;
    int with_routine, without;
} roles[] = {
    {"anything", RTLDSIG_INTERPRETER_YES, 0, RTLDSIG_FOUND, RTLDSIG_UNRECOGNISED},
    {"ld.so", RTLDSIG_INTERPRETER_UNKNOWN, 0, RTLDSIG_FOUND, RTLDSIG_UNRECOGNISED},
    {"ld.so", RTLDSIG_INTERPRETER_NO, 0, RTLDSIG_NOT_A_LINKER, RTLDSIG_NOT_A_LINKER},
    {"static", RTLDSIG_INTERPRETER_NO, RTLDSIG_MAPPING_ALWAYS_SCAN, RTLDSIG_FOUND,
     RTLDSIG_NOT_A_LINKER},
    {"/lib/ld-musl-i386.so.1", RTLDSIG_INTERPRETER_UNKNOWN, 0, RTLDSIG_NO_LAZY_BINDING,
     RTLDSIG_NO_LAZY_BINDING},
    {"/usr/lib/musl/libc.so", RTLDSIG_INTERPRETER_YES, 0, RTLDSIG_FOUND, RTLDSIG_NO_LAZY_BINDING},
    {"/system/bin/linker64", RTLDSIG_INTERPRETER_YES, 0, RTLDSIG_FOUND, RTLDSIG_NO_LAZY_BINDING},
};

START_TEST(what_the_host_knows_outweighs_the_name)
{
    Host host;
    host_start(&host, 0, 1);
    struct rtldsig_mapping mapping = host_mapping(&host, roles[_i].path, 0x5000);
    mapping.interpreter = roles[_i].interpreter;
    mapping.flags = roles[_i].flags;
    ck_assert_int_eq(api->mapped(host.context, &mapping), roles[_i].with_routine);
    mapping.length = ROUTINE_OFFSET + ROUTINE_LENGTH - 1;
    ck_assert_int_eq(api->mapped(host.context, &mapping), roles[_i].without);
    ck_assert_int_eq(strstr(host.log, "no pattern matches") != NULL,
                     roles[_i].without == RTLDSIG_UNRECOGNISED);
    host_stop(&host);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, linker_is_scanned, 0, COUNT_OF(linkers));
    tcase_add_loop_test(tests, other_object_costs_no_read_and_no_allocation, 0, COUNT_OF(others));
    tcase_add_loop_test(tests, what_the_host_knows_outweighs_the_name, 0, COUNT_OF(roles));
}
