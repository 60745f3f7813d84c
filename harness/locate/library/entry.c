/*
 * librtldsig-infer: the module's table, with a mapped event that goes on to inference. The library
 * holds its own copy of the module. The build renames that copy's entry point with a macro, so
 * rtldsig_get_api means the module's until the end of this file.
 */
#include "locate/handover.h"
#include "locate/library/mapped_file.h"
#include "object/dynamic.h"

static const struct rtldsig_api *plain_module(void)
{
    return rtldsig_get_api(RTLDSIG_ABI_VERSION);
}

/* Serves the module's reads. The host expects one read of the range, so that one is remembered. */
typedef struct {
    const struct rtldsig_mapping *given;
    const uint8_t *code;  /* once it has been read */
    ElfFile *unwind_file; /* if set, all other reads come from it */
} Reader;

static const void *read_object(void *user, uint64_t address, uint64_t length)
{
    Reader *reader = user;
    const struct rtldsig_mapping *given = reader->given;
    if (address == given->address && length == given->length) {
        if (!reader->code)
            reader->code = given->read(given->user, address, length);
        return reader->code;
    }
    if (!reader->unwind_file)
        return given->read(given->user, address, length);
    size_t available;
    const uint8_t *bytes =
        elf_file_bytes(reader->unwind_file, address - given->bias, &available, NULL);
    return available >= length ? bytes : NULL;
}

/* Returns the range's status after inference; `status` if there was none, or it failed. */
static int infer(struct rtldsig_context *context, struct rtldsig_mapping *mapping, int status)
{
    Reader *reader = mapping->user;
    g_autoptr(ElfFile) file = mapped_file_open(mapping, reader->code);
    if (file && status == RTLDSIG_NOT_A_LINKER && dynamic_role(file) == ROLE_LIBRARY)
        return status;
    if (!file)
        file = mapped_file_of_range(mapping, reader->code);
    g_autoptr(Code) code =
        code_new(file, plain_module()->arch_name(mapping->elf_machine, mapping->elf_class,
                                                 mapping->elf_data, mapping->elf_flags));
    if (!code)
        return status;
    const GElf_Phdr *unwind_table = elf_file_segment(file, PT_GNU_EH_FRAME);
    if (unwind_table && !mapping->unwind_table) {
        reader->unwind_file = file;
        mapping->unwind_table = mapping->bias + unwind_table->p_vaddr;
        mapping->unwind_table_length = unwind_table->p_memsz;
    }
    g_autoptr(Inference) inference = inference_run(code);
    int result = handover_send(inference, plain_module(), context, mapping);
    return result < 0 ? status : result;
}

static int mapped(struct rtldsig_context *context, const struct rtldsig_mapping *given)
{
    const size_t abi1_size = offsetof(struct rtldsig_mapping, unwind_table);
    size_t size = given ? MAX(given->size, sizeof *given) : 0;
    g_autofree struct rtldsig_mapping *mapping = g_try_malloc0(size);
    if (!given || !mapping || given->size < abi1_size || !given->read)
        return plain_module()->mapped(context, given); /* which says what is wrong */
    memcpy(mapping, given, given->size);
    Reader reader = {.given = given};
    mapping->size = (uint32_t)size;
    mapping->read = read_object;
    mapping->user = &reader;
    int status = plain_module()->mapped(context, mapping);
    bool was_scanned = status >= 0 && reader.code;
    return was_scanned && status != RTLDSIG_NO_LAZY_BINDING ? infer(context, mapping, status)
                                                            : status;
}

static void *make_table(void *table)
{
    struct rtldsig_api *api = table;
    *api = *plain_module();
    api->mapped = mapped;
    return api;
}

static const struct rtldsig_api *get_table(uint32_t abi_version)
{
    static struct rtldsig_api table;
    static GOnce once = G_ONCE_INIT;
    return rtldsig_get_api(abi_version) ? g_once(&once, make_table, &table) : NULL;
}

#undef rtldsig_get_api
__attribute__((visibility("default"))) rtldsig_get_api_fn rtldsig_get_api;

const struct rtldsig_api *rtldsig_get_api(uint32_t abi_version)
{
    return get_table(abi_version);
}
