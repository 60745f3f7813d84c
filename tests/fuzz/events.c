/* The input is the start of an ELF file, a description of events, and code. */
#include "fuzz_host.h"

#include <elf.h>
#include <string.h>

typedef struct {
    Elf32_Ehdr header;
    uint64_t address, shift;
    uint8_t verbosity, interpreter, flags, size_change;
    char path[24];
    uint16_t unwind_offset, unwind_length, resolver_offset;
    uint16_t inferred_offset, inferred_length, call_offset, exit_offset;
    uint8_t inferred_kind, inferred_flags, options;
    uint8_t unused[3];
} Script;

static const void *read_within(void *user, uint64_t address, uint64_t length)
{
    const struct rtldsig_mapping *mapping = ((void **)user)[0];
    const uint8_t *code = ((void **)user)[1];
    uint64_t offset = address - mapping->address;
    return offset <= mapping->length && length <= mapping->length - offset ? code + offset : NULL;
}

static void add_inferred(const struct rtldsig_api *api, struct rtldsig_context *context,
                         const struct rtldsig_mapping *mapping, const Script *script)
{
    const struct rtldsig_inferred routine = {.size = sizeof routine,
                                             .flags = script->inferred_flags,
                                             .address = mapping->address + script->inferred_offset,
                                             .length = script->inferred_length,
                                             .kind = script->inferred_kind,
                                             .fixup_call_offset = script->call_offset,
                                             .exit_count =
                                                 script->inferred_kind != RTLDSIG_KIND_DISPATCH,
                                             .exit_offsets = &(uint32_t){script->exit_offset},
                                             .exit_kinds = &(uint8_t){RTLDSIG_EXIT_JUMP},
                                             .symbol = "symbol",
                                             .name = "name"};
    api->routines_add(context, mapping, (const struct rtldsig_inferred *[]){&routine, &routine}, 2);
    check_routines(api, context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Script script;
    if (size < sizeof script)
        return 0;
    memcpy(&script, data, sizeof script);
    script.path[sizeof script.path - 1] = '\0';
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {.size = sizeof options,
                                      .flags = script.options % 4,
                                      .verbosity = script.verbosity == 2 ? 2 : 1,
                                      .log = format_line};
    struct rtldsig_context *context;
    require(api->context_new(&options, &context) == 0);
    uint16_t machine = script.header.e_machine;
    struct rtldsig_mapping mapping = {.size = sizeof mapping - (script.size_change == 8 ? 8 : 0),
                                      .flags = script.flags == 0xff ? 2 : script.flags % 2,
                                      .address = script.address,
                                      .length = size - sizeof script,
                                      .bias = script.shift,
                                      .interpreter = script.interpreter % 4,
                                      .elf_flags = script.header.e_ident[EI_DATA] == ELFDATA2MSB
                                                       ? __builtin_bswap32(script.header.e_flags)
                                                       : script.header.e_flags,
                                      .elf_machine = script.header.e_ident[EI_DATA] == ELFDATA2MSB
                                                         ? __builtin_bswap16(machine)
                                                         : machine,
                                      .elf_class = script.header.e_ident[EI_CLASS],
                                      .elf_data = script.header.e_ident[EI_DATA],
                                      .path = script.path,
                                      .read = read_within,
                                      .unwind_table_length = script.unwind_length};
    mapping.user = (void *[]){&mapping, (void *)(data + sizeof script)};
    for (int i = 0; i < 3; i++, mapping.address += script.shift) {
        mapping.unwind_table = mapping.address + script.unwind_offset;
        mapping.active_resolver = mapping.address + script.resolver_offset;
        if (api->mapped(context, &mapping) == RTLDSIG_FOUND)
            require(api->routine_get(context, 0) != NULL);
        check_routines(api, context);
        add_inferred(api, context, &mapping, &script);
        api->unmapped(context, script.address + script.shift, script.flags);
    }
    api->context_free(context);
    return 0;
}
