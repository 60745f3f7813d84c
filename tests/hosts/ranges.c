/*
 * A host for any machine. Each line of input describes a range of a file, and gives a line for each
 * routine in it.
 */
#include <rtldsig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Above 4 GB, whatever this machine's pointers are. */
static const uint64_t bias = 0x7f1200000000;

static const void *read_code(void *code, uint64_t address, uint64_t length)
{
    (void)address, (void)length;
    return code;
}

static int scan(const struct rtldsig_api *api, struct rtldsig_context *context, char *line)
{
    unsigned long numbers[7];
    for (size_t i = 0; i < 7; i++)
        numbers[i] = strtoul(line, &line, 10);
    const char *path = strtok(line + 1, "\n");
    static char code[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    size_t size = fseek(file, (long)numbers[0], SEEK_SET) ? 0 : fread(code, 1, sizeof code, file);
    fclose(file);
    struct rtldsig_mapping mapping = {.size = sizeof mapping,
                                      .address = bias + numbers[1],
                                      .length = numbers[2],
                                      .bias = bias,
                                      .elf_machine = (uint16_t)numbers[3],
                                      .elf_class = (uint8_t)numbers[4],
                                      .elf_data = (uint8_t)numbers[5],
                                      .elf_flags = (uint32_t)numbers[6],
                                      .path = path,
                                      .read = read_code,
                                      .user = code};
    if (size < mapping.length || api->mapped(context, &mapping) < 0)
        return 0;
    const struct rtldsig_routine *routine;
    for (size_t i = 0; (routine = api->routine_get(context, i)); i++)
        printf("%s %s %llu %u\n", path, routine->pattern->symbol,
               (unsigned long long)(routine->address - bias), routine->length);
    return api->unmapped(context, mapping.address, mapping.length) == 0;
}

int main(void)
{
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_context *context;
    int sound = api->context_new(NULL, &context) == 0;
    for (char line[4200]; sound && fgets(line, sizeof line, stdin);)
        sound = scan(api, context, line);
    api->context_free(context);
    return !sound;
}
