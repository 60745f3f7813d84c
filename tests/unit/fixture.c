#include "fixture.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

const struct rtldsig_api *api;

const uint8_t x86_code[CODE_SIZE] = {[ROUTINE_OFFSET] = 0x50,
                                     0x51,
                                     0x52,
                                     0x8b,
                                     0x54,
                                     0x24,
                                     0x10,
                                     0x8b,
                                     0x44,
                                     0x24,
                                     0x0c,
                                     0xe8,
                                     0xe2,
                                     0xff,
                                     0xff,
                                     0xff,
                                     0x5a,
                                     0x8b,
                                     0x0c,
                                     0x24,
                                     0x89,
                                     0x04,
                                     0x24,
                                     0x8b,
                                     0x44,
                                     0x24,
                                     0x04,
                                     0xc2,
                                     0x0c,
                                     0x00};

static void log_line(void *user, int level, const char *format, va_list arguments)
{
    Host *host = user;
    char line[1024];
    vsnprintf(line, sizeof line, format, arguments);
    size_t used = strlen(host->log);
    if (snprintf(host->log + used, sizeof host->log - used, "%d %s\n", level, line) < 0)
        abort();
}

static void *allocate(void *user, size_t size)
{
    Host *host = user;
    if (++host->allocations == host->failing_allocation)
        return NULL;
    host->live_allocations++;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    ((Host *)user)->live_allocations -= memory != NULL ? 1 : 1000;
    free(memory);
}

static const void *read_code(void *user, uint64_t address, uint64_t length)
{
    (void)address, (void)length;
    Host *host = user;
    host->reads++;
    return host->code;
}

struct rtldsig_options host_options(Host *host)
{
    api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    *host = (Host){.code = x86_code};
    return (struct rtldsig_options){.size = sizeof(struct rtldsig_options),
                                    .user = host,
                                    .log = log_line,
                                    .allocate = allocate,
                                    .deallocate = release};
}

void host_start(Host *host, uint32_t flags, uint32_t verbosity)
{
    struct rtldsig_options options = host_options(host);
    options.flags = flags;
    options.verbosity = verbosity;
    ck_assert_int_eq(api->context_new(&options, &host->context), 0);
}

void host_stop(Host *host)
{
    api->context_free(host->context);
    ck_assert_int_eq(host->live_allocations, 0);
}

struct rtldsig_mapping host_mapping(Host *host, const char *path, uint64_t address)
{
    return (struct rtldsig_mapping){.size = sizeof(struct rtldsig_mapping),
                                    .address = address,
                                    .length = CODE_SIZE,
                                    .bias = address - 0x1000,
                                    .elf_machine = EM_386,
                                    .elf_class = ELFCLASS32,
                                    .elf_data = ELFDATA2LSB,
                                    .path = path,
                                    .read = read_code,
                                    .user = host};
}

int host_map(Host *host, const char *path, uint64_t address)
{
    struct rtldsig_mapping mapping = host_mapping(host, path, address);
    return api->mapped(host->context, &mapping);
}

int host_add(Host *host, const char *text)
{
    return api->patterns_add(host->context, "f", text, strlen(text));
}

size_t host_routine_count(const Host *host)
{
    size_t count = 0;
    while (api->routine_get(host->context, count))
        count++;
    return count;
}

size_t host_pattern_count(const Host *host)
{
    size_t count = 0;
    while (api->pattern_get(host->context, count))
        count++;
    return count;
}
