/*
 * All that a profiler does to embed the module: one context, an event for each mapping of code, and
 * one question when it translates a block. It needs no libc, and runs so inside Valgrind.
 */
#include "engine/probe/module.h"

#include "engine/probe/channel.h"
#include "engine/probe/platform.h"

#include <rtldsig.h>

static const struct rtldsig_api *api;
static struct rtldsig_context *context; /* NULL if the command hosts the module instead */

__attribute__((format(printf, 3, 0))) static void log_line(void *user, int level,
                                                           const char *format, va_list arguments)
{
    (void)user;
    (void)level;
    channel_say_list(ASK_LOG, format, arguments);
}

/* Our allocator wants a size back, so each piece starts with it. */
static void *allocate(void *user, size_t size)
{
    (void)user;
    uint64_t *piece = platform_allocate(sizeof *piece + size);
    *piece = sizeof *piece + size;
    return piece + 1;
}

static void deallocate(void *user, void *memory)
{
    (void)user;
    uint64_t *piece = (uint64_t *)memory - 1;
    platform_release(piece, (size_t)*piece);
}

/* The command has loaded the same files, and would not have started us had one been refused. */
static void add_patterns(Extent files)
{
    const char *start = files.size ? platform_map(files, false) : NULL;
    for (const char *at = start; at && at < start + files.size;) {
        const char *name = at;
        uint32_t length;
        at += __builtin_strlen(name) + 1;
        __builtin_memcpy(&length, at, sizeof length);
        api->patterns_add(context, name, at + sizeof length, length);
        at += sizeof length + length;
    }
}

void module_start(void)
{
    if (channel_has(SETTING_NO_MODULE))
        return;
    struct rtldsig_options options = {
        .size = sizeof options,
        .flags = RTLDSIG_OPTION_DISPATCH |
                 (channel_has(SETTING_NO_BUILTIN) ? RTLDSIG_OPTION_NO_BUILTIN : 0),
        .verbosity = channel_store()->verbosity,
        .log = log_line,
        .allocate = allocate,
        .deallocate = deallocate,
    };
    api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    api->context_new(&options, &context);
    add_patterns(channel_store()->patterns);
}

/* For --stats. The process may be killed at any time, so they are kept up to date. */
static void publish_counters(void)
{
    ProcessHeader *process = channel_process();
    struct rtldsig_counter counter = {.size = sizeof counter};
    for (uint32_t i = 0; channel_has(SETTING_KEEP_COUNTERS) && i < PROCESS_MAX_COUNTERS &&
                         api->counter_get(context, i, &counter) == 0;
         process->counter_count = ++i) {
        CounterRecord *copy = &process->counters[i];
        copy->value = counter.value;
        copy_text(copy->group, sizeof copy->group, 0, counter.group);
        copy_text(copy->name, sizeof copy->name, 0, counter.name);
    }
}

/* The module asks only for the range of the event, and only if it may be a linker's. */
static const void *read_code(void *code, uint64_t address, uint64_t length)
{
    (void)address;
    (void)length;
    return code;
}

void module_mapped(const ObjectTable *object, const char *path, uint64_t address, uint64_t length,
                   uint64_t bias, const void *code)
{
    if (!context)
        return;
    struct rtldsig_mapping mapping = {
        .size = sizeof mapping,
        .flags = object->mapping_flags,
        .address = address,
        .length = length,
        .bias = bias,
        .interpreter = object->interpreter,
        .elf_flags = object->elf_flags,
        .elf_machine = object->elf_machine,
        .elf_class = object->elf_class,
        .elf_data = object->elf_data,
        .path = path,
        .read = read_code,
        .user = (void *)code,
    };
    int status = api->mapped(context, &mapping);
    if (status < 0)
        channel_say(ASK_WARN, "the module could not scan %s: %s", path, api->result_text(status));
    publish_counters();
}

void module_unmapped(uint64_t address, uint64_t length)
{
    if (!context)
        return;
    api->unmapped(context, address, length);
    publish_counters();
}

bool module_is_exit(uint64_t address)
{
    return context && api->exit_kind_at(context, address) != RTLDSIG_EXIT_NONE;
}
