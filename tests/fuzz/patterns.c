/* The input is a pattern file and, after a NUL byte, code to try its patterns on. */
#include "fuzz_host.h"

#include <elf.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct rtldsig_api *api = rtldsig_get_api(RTLDSIG_ABI_VERSION);
    struct rtldsig_options options = {.size = sizeof options,
                                      .flags = RTLDSIG_OPTION_NO_BUILTIN |
                                               (size % 2 ? RTLDSIG_OPTION_DISPATCH : 0),
                                      .verbosity = 2,
                                      .log = format_line};
    struct rtldsig_context *context;
    require(api->context_new(&options, &context) == 0);
    size_t text_size = strnlen((const char *)data, size);
    int count = api->patterns_add(context, "fuzz", (const char *)data, text_size);
    require(!api->pattern_get(context, count < 0 ? 0 : (size_t)count));
    struct rtldsig_mapping mapping = {.size = sizeof mapping,
                                      .length = size - text_size,
                                      .elf_machine = EM_386,
                                      .elf_class = ELFCLASS32,
                                      .elf_data = ELFDATA2LSB,
                                      .path = "ld.so",
                                      .read = read_user,
                                      .user = (void *)(data + text_size)};
    api->mapped(context, &mapping);
    check_routines(api, context);
    api->context_free(context);
    return 0;
}
