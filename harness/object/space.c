#include "object/space.h"

#include "object/dynamic.h"
#include "object/maps.h"
#include "object/symbols.h"
#include "object/sysroot.h"
#include "util/bytes.h"
#include "util/input.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    FIRST_PAGE_SIZE = 4096,
    MAX_AUXV_SIZE = 4096
};

/* libdw's own way opens paths that may have changed, and tries to attach to the process. */
static int find_elf_in_memory(Dwfl_Module *module G_GNUC_UNUSED, void **known,
                              const char *name G_GNUC_UNUSED, Dwarf_Addr base G_GNUC_UNUSED,
                              char **path G_GNUC_UNUSED, Elf **elf)
{
    ElfFile *object = *known;
    if (!object)
        return -1;
    GHashTable *images = ((Space *)object->fetch_user)->images;
    g_autoptr(GBytes) image = elf_file_reassemble(object);
    if (!g_hash_table_contains(images, image))
        g_hash_table_add(images, g_bytes_ref(image));
    size_t size;
    const char *bytes = g_bytes_get_data(g_hash_table_lookup(images, image), &size);
    *elf = elf_memory((char *)bytes, size);
    return -1;
}

bool space_read(const Space *space, uint64_t address, void *buffer, size_t size)
{
    if (!space->core)
        return pread(space->memory_fd, buffer, size, (off_t)address) == (ssize_t)size;
    for (size_t done = 0, available; done < size; done += available) {
        const uint8_t *bytes = elf_file_bytes(space->core, address + done, &available, NULL);
        if (!bytes)
            return false;
        memcpy((uint8_t *)buffer + done, bytes, MIN(available, size - done));
    }
    return true;
}

bool space_read_word(const Space *space, uint64_t address, uint64_t *word)
{
    uint8_t bytes[sizeof *word];
    if (!space_read(space, address, bytes, space->linker->word_size))
        return false;
    *word = bytes_read(bytes, space->linker->word_size, space->linker->big_endian);
    return true;
}

bool space_read_string(const Space *space, uint64_t address, char *buffer, size_t size)
{
    ssize_t count = pread(space->memory_fd, buffer, size, (off_t)address);
    return count > 0 && memchr(buffer, 0, (size_t)count);
}

static GBytes *read_bytes(const Space *space, uint64_t address, size_t size)
{
    g_autofree void *buffer = g_try_malloc(size);
    if (!buffer || !space_read(space, address, buffer, size))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&buffer), size);
}

static GBytes *fetch_from_disk(const Space *space, const ElfFile *object, const GElf_Phdr *segment,
                               GError **error)
{
    g_autofree char *path = sysroot_locate(object->path);
    g_autoptr(ElfFile) file = elf_file_open(path, error);
    if (file && elf_file_same_build(file, object))
        return g_bytes_new_from_bytes(file->contents, segment->p_offset, segment->p_filesz);
    if (file)
        (void)fail(error, "%s: is now a different build", path);
    g_prefix_error(error, "%s lacks the code of a file that it mapped: ", space->name);
    return NULL;
}

static GBytes *fetch_segment(void *user, const ElfFile *object, const GElf_Phdr *segment,
                             GError **error)
{
    const Space *space = user;
    GBytes *bytes = read_bytes(space, object->bias + segment->p_vaddr, segment->p_filesz);
    if (!bytes && space->core && !(segment->p_flags & PF_W))
        return fetch_from_disk(space, object, segment, error);
    if (!bytes)
        (void)fail(error, "%s: cannot read %s from memory%s", space->name, object->path,
                   space->core ? "" : ": the process has exited, or has unmapped it");
    return bytes;
}

/* The object whose header is at `start`: the one in `previous`, if that has not changed. */
static ElfFile *load_object(Space *space, GPtrArray *previous, const char *path, uint64_t start)
{
    g_autoptr(GBytes) page = read_bytes(space, start, FIRST_PAGE_SIZE);
    for (guint i = 0; page && i < previous->len; i++) {
        const ElfFile *object = previous->pdata[i];
        if (object->address == start && g_bytes_equal(object->contents, page))
            return g_ptr_array_steal_index_fast(previous, i);
    }
    return page ? elf_file_from_memory(path, page, start, fetch_segment, space, NULL) : NULL;
}

/* Where it ends in memory; or 0 if its code is not there to run, as when a file is mapped to be
 * read. */
static uint64_t loaded_end(const ElfFile *object, const GArray *maps)
{
    uint64_t end = 0;
    for (size_t i = 0; i < object->segment_count; i++) {
        const GElf_Phdr *segment = &object->segments[i];
        uint64_t start = object->bias + segment->p_vaddr;
        const Mapping *mapping = elf_file_is_code(object, segment) ? maps_find(maps, start) : NULL;
        if (mapping && !mapping->executable)
            return 0;
        if (segment->p_type == PT_LOAD)
            end = MAX(end, start + segment->p_filesz);
    }
    return end;
}

/* libdw's own reading of the maps would merge two objects from one file that lie side by side. */
static void list_process_objects(Space *space, const GArray *maps)
{
    g_autoptr(GPtrArray) previous = space->objects;
    space->objects = g_ptr_array_new_with_free_func((GDestroyNotify)elf_file_free);
    dwfl_report_begin(space->dwfl);
    uint64_t covered = 0;
    for (guint i = 0; i < maps->len; i++) {
        const Mapping *mapping = &g_array_index(maps, Mapping, i);
        bool may_be_elf = mapping->path[0] == '/' || g_str_equal(mapping->path, "[vdso]");
        if (!may_be_elf || mapping->file_offset || mapping->start < covered)
            continue;
        g_autoptr(ElfFile) object = load_object(space, previous, mapping->path, mapping->start);
        uint64_t end = object ? loaded_end(object, maps) : 0;
        if (!object || (!end && object != space->linker))
            continue;
        covered = end;
        void **known;
        if (dwfl_module_info(dwfl_report_module(space->dwfl, object->path, mapping->start, end),
                             &known, NULL, NULL, NULL, NULL, NULL, NULL))
            *known = object;
        g_ptr_array_add(space->objects, g_steal_pointer(&object));
    }
    dwfl_report_end(space->dwfl, NULL, NULL);
    /* Callers keep hold of the linker, even once a dying process lists nothing. */
    guint index;
    if (g_ptr_array_find(previous, space->linker, &index))
        g_ptr_array_add(space->objects, g_ptr_array_steal_index_fast(previous, index));
}

ElfFile *space_object_at(const Space *space, uint64_t address)
{
    for (guint i = 0; i < space->objects->len; i++) {
        ElfFile *object = space->objects->pdata[i];
        if (elf_file_segment_at(object, address - object->bias))
            return object;
    }
    return NULL;
}

static ElfFile *linker_by_auxv(const Space *space, const uint8_t *auxv, size_t size, size_t word,
                               bool big_endian)
{
    uint64_t base = 0, entry = 0;
    for (size_t at = 0; bytes_hold(size, at, 2 * word); at += 2 * word) {
        uint64_t type = bytes_read(auxv + at, word, big_endian);
        uint64_t value = bytes_read(auxv + at + word, word, big_endian);
        if (type == AT_BASE)
            base = value;
        else if (type == AT_ENTRY)
            entry = value;
    }
    ElfFile *linker = space_object_at(space, base ? base : entry);
    return linker && linker->word_size == word ? linker : NULL;
}

static Space *space_new(char *name, const Dwfl_Callbacks *callbacks)
{
    Space *space = g_new0(Space, 1);
    space->name = name;
    space->memory_fd = -1;
    space->objects = g_ptr_array_new_with_free_func((GDestroyNotify)elf_file_free);
    space->images =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    space->dwfl = dwfl_begin(callbacks);
    return space;
}

static bool fail_process(const Space *space, int cause, GError **error)
{
    if (cause == ENOENT || cause == ESRCH)
        return fail(error, "%s: no such process, or it has exited", space->name);
    return fail(error, "%s: cannot read its memory: %s", space->name, g_strerror(cause));
}

bool space_refresh(Space *space, pid_t thread, GError **error)
{
    g_autoptr(GArray) maps = maps_of_thread(thread);
    if (!maps || !maps->len)
        return fail_process(space, maps ? ESRCH : errno, error);
    list_process_objects(space, maps);
    return true;
}

bool space_check_alive(const Space *space, GError **error)
{
    /* Where nothing is mapped, a read fails; once the memory is gone, it reads as empty. */
    uint8_t byte;
    return space->core || pread(space->memory_fd, &byte, 1, 0) != 0 ||
           fail_process(space, ESRCH, error);
}

/* Once a process's first thread has ended, its memory shows only through the others. */
static pid_t live_thread(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    for (const char *name; threads && (name = g_dir_read_name(threads));) {
        g_autofree char *link = g_build_filename(path, name, "exe", NULL);
        if (g_file_test(link, G_FILE_TEST_EXISTS))
            return (pid_t)strtol(name, NULL, 10);
    }
    return pid;
}

static bool load_process(Space *space, pid_t pid, GError **error)
{
    g_autofree char *memory_path = g_strdup_printf("/proc/%d/mem", pid);
    space->memory_fd = open(memory_path, O_RDONLY | O_CLOEXEC);
    if (space->memory_fd < 0)
        return fail_process(space, errno, error);
    if (!space_refresh(space, pid, error))
        return false;
    g_autofree char *auxv_path = g_strdup_printf("/proc/%d/auxv", pid);
    g_autoptr(GString) auxv = input_read(auxv_path, MAX_AUXV_SIZE, NULL);
    for (size_t word = 8; auxv && word >= 4 && !space->linker; word -= 4)
        space->linker = linker_by_auxv(space, (const uint8_t *)auxv->str, auxv->len, word,
                                       G_BYTE_ORDER == G_BIG_ENDIAN);
    return space->linker ||
           fail(error, "%s: no linker is mapped: the process has exited, or is still starting",
                space->name);
}

Space *space_open_process(pid_t pid, GError **error)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = find_elf_in_memory,
                                             .find_debuginfo = symbols_find_no_debug_file};
    g_autoptr(Space) space = space_new(g_strdup_printf("process %d", pid), &callbacks);
    return load_process(space, live_thread(pid), error) ? g_steal_pointer(&space) : NULL;
}

typedef struct {
    Space *space;
    const GArray *maps;
} CoreListing;

/* libdw may name a module by its soname, so the path comes from the core's list of files. */
static int list_core_object(Dwfl_Module *module G_GNUC_UNUSED, void **known G_GNUC_UNUSED,
                            const char *name, Dwarf_Addr start, void *user)
{
    const CoreListing *listing = user;
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    const Mapping *mapping = maps_find(listing->maps, start);
    ElfFile *object = load_object(listing->space, none, mapping ? mapping->path : name, start);
    if (object)
        g_ptr_array_add(listing->space->objects, object);
    return DWARF_CB_OK;
}

static bool load_core(Space *space, GError **error)
{
    space->core = elf_file_open(space->name, error);
    if (!space->core)
        return false;
    if (space->core->header.e_type != ET_CORE)
        return fail(error, "%s: not a core file", space->name);
    if (dwfl_core_file_report(space->dwfl, space->core->elf, NULL) < 0)
        return fail(error, "%s: damaged core file: %s", space->name, dwfl_errmsg(-1));
    dwfl_report_end(space->dwfl, NULL, NULL);
    g_autoptr(GArray) maps = maps_of_core(space->core);
    dwfl_getmodules(space->dwfl, list_core_object, &(CoreListing){space, maps}, 0);
    size_t size;
    const uint8_t *auxv = core_note(space->core, NT_AUXV, &size);
    space->linker =
        linker_by_auxv(space, auxv, size, space->core->word_size, space->core->big_endian);
    return space->linker ||
           fail(error, "%s: the core lacks its linker's ELF header; see coredump_filter in core(5)",
                space->name);
}

Space *space_open_core(const char *path, GError **error)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = symbols_find_no_debug_file};
    g_autoptr(Space) space = space_new(g_strdup(path), &callbacks);
    return load_core(space, error) ? g_steal_pointer(&space) : NULL;
}

void space_free(Space *space)
{
    g_clear_pointer(&space->objects, g_ptr_array_unref);
    dwfl_end(space->dwfl);
    g_hash_table_unref(space->images);
    g_clear_pointer(&space->core, elf_file_free);
    if (space->memory_fd >= 0)
        close(space->memory_fd);
    g_free(space->name);
    g_free(space);
}

GArray *space_active_resolvers(const Space *space)
{
    GArray *addresses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; i < space->objects->len; i++) {
        uint64_t address = dynamic_resolver_address(space->objects->pdata[i]);
        bool wanted = address && space_object_at(space, address) == space->linker;
        for (guint j = 0; j < addresses->len; j++)
            wanted &= g_array_index(addresses, uint64_t, j) != address;
        if (wanted)
            g_array_append_val(addresses, address);
    }
    return addresses;
}
