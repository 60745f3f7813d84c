/* The input is the start of an ELF file, a description of events, and code. */
#include "fuzz_host.h"

#include <elf.h>
#include <string.h>

typedef struct {
    Elf32_Ehdr header;
    uint64_t address, shift;
    uint8_t verbosity, interpreter, flags, size_change;
    char path[44];
} Script;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Script script;
    if (size < sizeof script)
        return 0;
    memcpy(&script, data, sizeof script);
    script.path[sizeof script.path - 1] = '\0';
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {
        .size = sizeof options, .verbosity = script.verbosity == 2 ? 2 : 1, .log = format_line};
    struct rtldsig_context *context;
    require(api->context_new(&options, &context) == 0);
    uint16_t machine = script.header.e_machine;
    struct rtldsig_mapping mapping = {.size = sizeof mapping - (script.size_change == 8 ? 8 : 0),
                                      .flags = script.flags == 0xff ? 2 : script.flags % 2,
                                      .address = script.address,
                                      .length = size - sizeof script,
                                      .bias = script.shift,
                                      .interpreter = script.interpreter % 4,
                                      .elf_flags = script.header.e_flags,
                                      .elf_machine = script.header.e_ident[EI_DATA] == ELFDATA2MSB
                                                         ? __builtin_bswap16(machine)
                                                         : machine,
                                      .elf_class = script.header.e_ident[EI_CLASS],
                                      .elf_data = script.header.e_ident[EI_DATA],
                                      .path = script.path,
                                      .read = read_user,
                                      .user = (void *)(data + sizeof script)};
    for (int i = 0; i < 3; i++, mapping.address += script.shift) {
        if (api->mapped(context, &mapping) == RTLDSIG_FOUND)
            require(api->routine_get(context, 0) != NULL);
        check_routines(api, context);
        api->unmapped(context, script.address + script.shift, script.flags);
    }
    api->context_free(context);
    return 0;
}
