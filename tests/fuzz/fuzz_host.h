/* What the module's fuzz targets share. */
#ifndef FUZZ_HOST_H
#define FUZZ_HOST_H

#include <rtldsig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Formats each line, so that the sanitizers see its arguments. */
static inline void format_line(void *user, int level, const char *format, va_list arguments)
{
    (void)user, (void)level;
    char line[256];
    vsnprintf(line, sizeof line, format, arguments);
}

static inline const void *read_user(void *user, uint64_t address, uint64_t length)
{
    (void)address, (void)length;
    return user;
}

static inline void require(int holds)
{
    if (!holds)
        abort();
}

/* Routines are in order and apart, warnings are in order, and the queries agree with the list. */
static inline void check_routines(const struct rtldsig_api *api,
                                  const struct rtldsig_context *context)
{
    const struct rtldsig_routine *routine, *previous = NULL;
    for (size_t i = 0; (routine = api->routine_get(context, i)); i++, previous = routine) {
        require(!previous || routine->address - previous->address >= previous->length);
        require(api->routine_containing(context, routine->address + routine->length - 1) ==
                routine);
        require(api->routine_mask(routine, routine->length - 1) >= 0);
        for (uint32_t j = 0; j < routine->exit_count; j++)
            require(api->exit_kind_at(context, routine->address + routine->exit_offsets[j]) ==
                    routine->exit_kinds[j]);
    }
    const struct rtldsig_warning *warning, *earlier = NULL;
    for (size_t i = 0; (warning = api->warning_get(context, i)); i++, earlier = warning)
        require((!earlier || earlier->address <= warning->address) &&
                strlen(warning->message) > strlen(warning->kind));
}

#endif
