/* The input is an ELF file with DWARF or a Go table; or else a map file, and a name. */
#include "names/debug_info.h"
#include "names/demangle.h"
#include "names/perf_map.h"
#include "names/short_name.h"

#include <stdio.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_object(ElfFile *file)
{
    DebugInfo *info = debug_info_of(file);
    g_array_unref(symbols_list(symbols_of(file)));
    for (uint64_t vaddr = file->header.e_entry, i = 0; i < 64; i++, vaddr += 5) {
        debug_info_line(info, vaddr);
        for (const InlineFrame *frame = debug_info_inlined(info, vaddr); frame;
             frame = frame->outer)
            g_assert(frame->name);
    }
    debug_info_find_inlined(info, "no such*");
}

static void read_map(const char *text, size_t size)
{
    g_autofree char *path = g_strdup_printf("names-%d.map", getpid());
    PerfMap *map = perf_map_new(path, geteuid(), 0);
    FILE *file = fopen(path, "w");
    for (size_t half = 0; half < 2; half++) {
        fwrite(text + half * (size / 2), 1, size / 2, file);
        fflush(file);
        perf_map_find(map, 0x1000, half, perf_map_update(map));
    }
    fclose(file);
    unlink(path);
    perf_map_free(map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) contents = g_bytes_new(data, size);
    g_autoptr(ElfFile) file = elf_file_from_bytes("input", contents, NULL);
    if (file) {
        read_object(file);
        return 0;
    }
    read_map((const char *)data, size);
    g_autofree char *name = g_strndup((const char *)data, MIN(size, 200));
    g_free(demangle_lasting_name(name));
    g_free(short_name(name, 40));
    return 0;
}
