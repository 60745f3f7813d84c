/*
 * A host of the first release, which knows only what ABI 1's header had. It reads one range of
 * CODE, gives the library PATH as its name, and prints the status and the routines. usage:
 * infer_host CODE PATH OFFSET VADDR SIZE MACHINE CLASS DATA FLAGS
 */
#include <rtldsig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t bias = 0x7f1200000000;
static char code[4 << 20];
static unsigned reads;

static const void *read_code(void *user, uint64_t address, uint64_t length)
{
    (void)user, (void)address, (void)length;
    reads++;
    return code;
}

int main(int argc, char **argv)
{
    unsigned long numbers[7];
    if (argc != 10)
        return 2;
    for (int i = 0; i < 7; i++)
        numbers[i] = strtoul(argv[3 + i], NULL, 0);
    FILE *file = fopen(argv[1], "rb");
    if (!file || fseek(file, (long)numbers[0], SEEK_SET) ||
        fread(code, 1, sizeof code, file) < numbers[2])
        return 2;
    fclose(file);

    struct rtldsig_mapping whole = {.size =
                                        offsetof(struct rtldsig_mapping, user) + sizeof whole.user,
                                    .address = bias + numbers[1],
                                    .length = numbers[2],
                                    .bias = bias,
                                    .interpreter = RTLDSIG_INTERPRETER_YES,
                                    .elf_machine = (uint16_t)numbers[3],
                                    .elf_class = (uint8_t)numbers[4],
                                    .elf_data = (uint8_t)numbers[5],
                                    .elf_flags = (uint32_t)numbers[6],
                                    .path = *argv[2] ? argv[2] : NULL,
                                    .read = read_code};
    struct rtldsig_options options = {.size = sizeof options, .flags = RTLDSIG_OPTION_NO_BUILTIN};
    const struct rtldsig_api *api = rtldsig_get_api(1);
    struct rtldsig_context *context;
    if (api->context_new(&options, &context) < 0)
        return 2;
    /* No more than that header's struct, so that a sanitizer sees a read past it. */
    struct rtldsig_mapping *mapping = memcpy(malloc(whole.size), &whole, whole.size);
    puts(api->result_text(api->mapped(context, mapping)));
    free(mapping);

    int sound = reads <= 1;
    const struct rtldsig_routine *routine;
    for (size_t i = 0; (routine = api->routine_get(context, i)); i++) {
        printf("%s %llu %u\n", routine->pattern->symbol,
               (unsigned long long)(routine->address - bias), routine->length);
        sound &= routine->pattern->kind <= RTLDSIG_KIND_PROFILE && routine->exit_count > 0 &&
                 api->exit_kind_at(context, routine->address + routine->exit_offsets[0]);
    }
    api->context_free(context);
    return !sound;
}
