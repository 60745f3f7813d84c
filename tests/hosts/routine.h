/* i386's resolver, as a mapped event and as a user's pattern. */
#ifndef HOSTS_ROUTINE_H
#define HOSTS_ROUTINE_H

#include <rtldsig.h>

static const char own_pattern[] =
    "pattern own\narch x86\nsymbol s\nkind resolve\n"
    "50 51 52 8b 54 24 10 8b 44 24 0c e8\nskip 15\nc2 0c 00 exit ret\n";

static const void *read_routine(void *user, uint64_t address, uint64_t length)
{
    static const uint8_t code[1024] = {[300] = 0x50, 0x51, 0x52, 0x8b, 0x54, 0x24, 0x10, 0x8b,
                                       0x44,         0x24, 0x0c, 0xe8, 0,    0,    0,    0,
                                       0x5a,         0x8b, 0x0c, 0x24, 0x89, 0x04, 0x24, 0x8b,
                                       0x44,         0x24, 0x04, 0xc2, 0x0c, 0x00};
    (void)user, (void)address, (void)length;
    return code;
}

/* Finds it by the built-in pattern, and then by the user's. Returns whether all went well. */
static int find_routine_twice(const struct rtldsig_options *options)
{
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_mapping mapping = {.size = sizeof mapping,
                                      .address = 1000,
                                      .length = 1024,
                                      .elf_machine = 3,
                                      .elf_class = 1,
                                      .elf_data = 1,
                                      .path = "ld.so",
                                      .read = read_routine};
    struct rtldsig_context *context;
    int well = api->context_new(options, &context) == 0 &&
               api->mapped(context, &mapping) == RTLDSIG_FOUND &&
               api->exit_kind_at(context, 1327) == RTLDSIG_EXIT_RET &&
               api->patterns_add(context, "own", own_pattern, sizeof own_pattern - 1) == 1 &&
               api->mapped(context, &mapping) == RTLDSIG_FOUND &&
               !api->routine_containing(context, 1300)->pattern->builtin;
    api->context_free(context);
    return well;
}

#endif
