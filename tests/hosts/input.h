/* Each line of a host's input describes the code of one file; tests/e2e/hosts.py writes them. */
#ifndef HOSTS_INPUT_H
#define HOSTS_INPUT_H

#include <rtldsig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct input {
    char line[4200];
    struct rtldsig_mapping mapping;
    uint8_t code[1 << 20];
};

static const void *read_code(void *code, uint64_t address, uint64_t length)
{
    (void)address, (void)length;
    return code;
}

/* Returns 0 at the end of the input. Exits if a file cannot be read. */
static int input_next(struct input *input)
{
    const uint64_t bias = 0x7f1200000000; /* above 4 GB, whatever this machine's pointers are */
    char *rest = fgets(input->line, sizeof input->line, stdin);
    if (!rest)
        return 0;
    unsigned long numbers[7];
    for (size_t i = 0; i < 7; i++)
        numbers[i] = strtoul(rest, &rest, 10);
    input->mapping = (struct rtldsig_mapping){.size = sizeof input->mapping,
                                              .address = bias + numbers[1],
                                              .length = numbers[2],
                                              .bias = bias,
                                              .elf_machine = (uint16_t)numbers[3],
                                              .elf_class = (uint8_t)numbers[4],
                                              .elf_data = (uint8_t)numbers[5],
                                              .elf_flags = (uint32_t)numbers[6],
                                              .path = strtok(rest + 1, "\n"),
                                              .read = read_code,
                                              .user = input->code};
    FILE *file = fopen(input->mapping.path, "rb");
    if (!file || fseek(file, (long)numbers[0], SEEK_SET) != 0 ||
        fread(input->code, 1, sizeof input->code, file) < numbers[2]) {
        perror(input->mapping.path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return 1;
}

#endif
