/* The input is the file at a mapped event's path, for librtldsig-infer, and gives the code too. */
#undef rtldsig_get_api /* which the build renames, for the library's copy of the module */

#include "object/elf_file.h"

#include <rtldsig.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const void *read_code(void *code, uint64_t address G_GNUC_UNUSED,
                             uint64_t length G_GNUC_UNUSED)
{
    return code;
}

static void check_routines(const struct rtldsig_api *api, const struct rtldsig_context *context,
                           const struct rtldsig_mapping *mapping)
{
    uint64_t offset = 0;
    const struct rtldsig_routine *routine;
    for (size_t i = 0; (routine = api->routine_get(context, i)); i++) {
        g_assert(routine->address - mapping->address >= offset);
        offset = routine->address - mapping->address + routine->length;
        g_assert(offset <= mapping->length);
        g_assert(routine->exit_count > 0 && routine->exit_offsets[0] < routine->length);
    }
}

static void send_event(const ElfFile *file, const GElf_Phdr *segment, const uint8_t *data,
                       const char *path)
{
    const struct rtldsig_api *api = rtldsig_get_api(1);
    struct rtldsig_options options = {sizeof options, .flags = RTLDSIG_OPTION_NO_BUILTIN};
    struct rtldsig_context *context;
    g_assert(api->context_new(&options, &context) == 0);
    /* A copy of its own, so that a read past the range is seen. */
    g_autofree void *code = g_memdup2(data + segment->p_offset, segment->p_filesz);
    struct rtldsig_mapping mapping = {.size = sizeof mapping,
                                      .address = segment->p_vaddr,
                                      .length = segment->p_filesz,
                                      .interpreter = RTLDSIG_INTERPRETER_YES,
                                      .elf_flags = file->header.e_flags,
                                      .elf_machine = file->header.e_machine,
                                      .elf_class = file->header.e_ident[EI_CLASS],
                                      .elf_data = file->header.e_ident[EI_DATA],
                                      .path = path,
                                      .read = read_code,
                                      .user = code};
    api->mapped(context, &mapping);
    check_routines(api, context, &mapping);
    api->context_free(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    g_autoptr(ElfFile) file = elf_file_from_bytes("input", contents, NULL);
    if (!file)
        return 0;
    int fd = memfd_create("input", 0);
    g_assert(write(fd, data, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    for (size_t i = 0; i < file->segment_count; i++) {
        if (elf_file_is_code(file, &file->segments[i])) {
            send_event(file, &file->segments[i], data, path);
            send_event(file, &file->segments[i], data, NULL);
            break;
        }
    }
    close(fd);
    return 0;
}
