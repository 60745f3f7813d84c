#include "profile/loading.h"

#include "profile/format.h"

#include <inttypes.h>
#include <zlib.h>

Loading loading_new(void)
{
    return (Loading){.loads = g_array_new(FALSE, FALSE, sizeof(Load)),
                     .directories = g_array_new(FALSE, FALSE, sizeof(SearchedDirectory))};
}

void loading_clear(Loading *loading)
{
    g_array_unref(loading->loads);
    g_array_unref(loading->directories);
}

void loading_forget(Loading *loading)
{
    loading_clear(loading);
    *loading = loading_new();
}

uint64_t loading_identify(ElfFile *file)
{
    uLong sum = crc32_z(0, (const Bytef *)file->segments, file->segment_count * sizeof(GElf_Phdr));
    const GElf_Phdr *dynamic = elf_file_segment(file, PT_DYNAMIC);
    size_t available;
    const uint8_t *bytes =
        dynamic ? elf_file_bytes(file, dynamic->p_vaddr, &available, NULL) : NULL;
    if (bytes)
        sum = crc32_z(sum, bytes, MIN(available, dynamic->p_filesz));
    g_autofree char *id = elf_file_build_id(file);
    return id ? crc32_z(sum, (const Bytef *)id, strlen(id)) : sum;
}

static void append_path(GString *out, const char *path)
{
    g_string_append(out, " =");
    g_string_append_uri_escaped(out, path, "/+", FALSE);
}

static void append_words(GString *out, const void *words, size_t size)
{
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        g_string_append_printf(out, " %" PRIu64, ((const uint64_t *)words)[i]);
    g_string_append_c(out, '\n');
}

void loading_append_notes(GString *out, const Loading *loading)
{
    if (!loading->loads->len)
        return;
    append_words(g_string_append(out, NOTE_PREFIX NOTE_LOADING), &loading->costs,
                 sizeof loading->costs);
    for (guint i = 0; i < loading->loads->len; i++) {
        const Load *load = loading_at(loading, i);
        append_path(g_string_append(out, NOTE_PREFIX NOTE_LOAD), load->path);
        append_path(out, load->name);
        g_string_append_printf(out, " %" PRIu64 " %" PRIu64 " %" PRIu64, load->identity, load->kind,
                               load->opener);
        append_words(out, &load->costs, sizeof load->costs);
    }
    for (guint i = 0; i < loading->directories->len; i++) {
        const SearchedDirectory *directory =
            &g_array_index(loading->directories, SearchedDirectory, i);
        append_path(g_string_append(out, NOTE_PREFIX NOTE_SEARCHED), directory->path);
        append_words(out, &directory->costs, sizeof directory->costs);
    }
}
