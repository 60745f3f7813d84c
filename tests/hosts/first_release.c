/*
 * A host built with the first release's header. It holds the module to what that header promised,
 * and prints the routines and the status of each file of its input.
 */
#include "../formats/abi-1/rtldsig.h"
#include "input.h"

#include <assert.h>

static_assert(RTLDSIG_ABI_VERSION == 1, "that header must come first");

static unsigned reads;

static const void *count_read(void *code, uint64_t address, uint64_t length)
{
    reads++;
    return read_code(code, address, length);
}

static void check_log(void *user, int level, const char *format, va_list arguments)
{
    (void)user, (void)arguments;
    assert(level >= RTLDSIG_LOG_ERROR && level <= RTLDSIG_LOG_DETAIL && !strchr(format, '\n'));
    for (const char *at = format; (at = strchr(at, '%')); at++)
        assert(at[1] == 's' || at[1] == 'u' || strncmp(at, "%.*s", 4) == 0 ||
               strncmp(at, "%llx", 4) == 0);
}

static void check_pattern(const struct rtldsig_pattern *pattern)
{
    assert(pattern->kind == RTLDSIG_KIND_RESOLVE || pattern->kind == RTLDSIG_KIND_PROFILE);
}

static void scan(const struct rtldsig_api *api, struct rtldsig_context *context,
                 const struct rtldsig_mapping *given)
{
    /* What follows an old host's struct is no business of the module's. */
    struct {
        struct rtldsig_mapping mapping;
        uint8_t after[64];
    } event = {*given, {0}};
    memset(event.after, 0xa5, sizeof event.after);
    event.mapping.read = count_read;
    reads = 0;
    int status = api->mapped(context, &event.mapping);
    assert(status >= RTLDSIG_FOUND && status <= RTLDSIG_UNRECOGNISED && reads <= 1);
    printf("%s %s 0 0\n", given->path, api->result_text(status));
    const struct rtldsig_routine *routine;
    for (size_t i = 0; (routine = api->routine_get(context, i)); i++) {
        check_pattern(routine->pattern);
        assert(routine->exit_count >= 1);
        assert(api->exit_kind_at(context, routine->address + routine->exit_offsets[0]));
        printf("%s %s %llu %u\n", given->path, routine->pattern->symbol,
               (unsigned long long)routine->vaddr, routine->length);
    }
    api->unmapped(context, given->address, given->length);
}

int main(void)
{
    static struct input input;
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {.size = sizeof options, .verbosity = 2, .log = check_log};
    struct rtldsig_context *context;
    if (api->context_new(&options, &context) < 0)
        return EXIT_FAILURE;
    for (size_t i = 0; api->pattern_get(context, i); i++)
        check_pattern(api->pattern_get(context, i));
    while (input_next(&input))
        scan(api, context, &input.mapping);
    api->context_free(context);
    return 0;
}
