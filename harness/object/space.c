#include "object/space.h"

#include "object/maps.h"
#include "object/sysroot.h"
#include "util/bytes.h"
#include "util/input.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    FIRST_PAGE_SIZE = 4096,
    MAX_AUXV_SIZE = 4096
};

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
    if (!space_read(space, address, bytes, space->word_size))
        return false;
    *word = bytes_read(bytes, space->word_size, space->big_endian);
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

ElfFile *space_load_object(Space *space, const char *path, uint64_t start)
{
    g_autoptr(GBytes) page = read_bytes(space, start, FIRST_PAGE_SIZE);
    return page ? elf_file_from_memory(path, page, start, fetch_segment, space, NULL) : NULL;
}

/* Where it ends in memory; or 0 if its code cannot run, as when a file is mapped to be read. */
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

/* libdw would merge two objects of one file that lie side by side, and needs a sorted core. */
static void list_objects(Space *space, const GArray *maps)
{
    uint64_t covered = 0;
    for (guint i = 0; i < maps->len; i++) {
        const Mapping *mapping = &g_array_index(maps, Mapping, i);
        if (!mapping_may_be_elf(mapping) || mapping->file_offset || mapping->start < covered)
            continue;
        g_autoptr(ElfFile) object = space_load_object(space, mapping->path, mapping->start);
        uint64_t end = object ? loaded_end(object, maps) : 0;
        if (!end)
            continue;
        covered = end;
        g_ptr_array_add(space->objects, g_steal_pointer(&object));
    }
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

/* 0 if the auxiliary vector does not have it. */
static uint64_t auxv_value(const Space *space, GBytes *auxv, uint64_t type)
{
    size_t size, word = space->word_size;
    const uint8_t *bytes = g_bytes_get_data(auxv, &size);
    for (size_t at = 0; bytes_hold(size, at, 2 * word); at += 2 * word)
        if (bytes_read(bytes + at, word, space->big_endian) == type)
            return bytes_read(bytes + at + word, word, space->big_endian);
    return 0;
}

static bool find_linker(Space *space, GBytes *auxv)
{
    uint64_t base = auxv_value(space, auxv, AT_BASE);
    space->linker = space_object_at(space, base ? base : auxv_value(space, auxv, AT_ENTRY));
    if (space->linker)
        space->linker->is_interpreter = base != 0;
    return space->linker && space->linker->word_size == space->word_size;
}

static Space *space_new(char *name)
{
    Space *space = g_new0(Space, 1);
    space->name = name;
    space->memory_fd = -1;
    space->objects = g_ptr_array_new_with_free_func((GDestroyNotify)elf_file_free);
    return space;
}

static bool fail_process(const Space *space, int cause, GError **error)
{
    if (cause == ENOENT || cause == ESRCH)
        return fail(error, "%s: no such process, or it has exited", space->name);
    return fail(error, "%s: cannot read its memory: %s", space->name, g_strerror(cause));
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

bool space_process_has_ended(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", pid);
    g_autoptr(GString) sizes = input_read(path, FIRST_PAGE_SIZE, NULL);
    return !sizes || !g_ascii_strtoull(sizes->str, NULL, 10);
}

static GBytes *read_auxv(pid_t thread)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/auxv", thread);
    GString *auxv = input_read(path, MAX_AUXV_SIZE, NULL);
    return auxv ? g_string_free_to_bytes(auxv) : g_bytes_new(NULL, 0);
}

static Space *open_memory(pid_t pid, pid_t thread, GBytes *auxv, GError **error)
{
    g_autoptr(Space) space = space_new(g_strdup_printf("process %d", pid));
    g_autofree char *path = g_strdup_printf("/proc/%d/mem", thread);
    space->memory_fd = open(path, O_RDONLY | O_CLOEXEC);
    if (space->memory_fd < 0) {
        fail_process(space, errno, error);
        return NULL;
    }
    space->big_endian = G_BYTE_ORDER == G_BIG_ENDIAN;
    /* The vector makes sense in only one size of word. */
    space->word_size = sizeof(uint64_t);
    if (auxv_value(space, auxv, AT_PHENT) != sizeof(Elf64_Phdr))
        space->word_size = sizeof(uint32_t);
    return g_steal_pointer(&space);
}

Space *space_open_memory(pid_t pid, GError **error)
{
    g_autoptr(GBytes) auxv = read_auxv(pid);
    return open_memory(pid, pid, auxv, error);
}

static bool load_process(Space *space, pid_t thread, GBytes *auxv, GError **error)
{
    g_autoptr(GArray) maps = maps_of_thread(thread);
    if (!maps || !maps->len)
        return fail_process(space, maps ? ESRCH : errno, error);
    list_objects(space, maps);
    return find_linker(space, auxv) ||
           fail(error, "%s: no linker is mapped: the process has exited, or is still starting",
                space->name);
}

Space *space_open_process(pid_t pid, GError **error)
{
    pid_t thread = live_thread(pid);
    g_autoptr(GBytes) auxv = read_auxv(thread);
    g_autoptr(Space) space = open_memory(pid, thread, auxv, error);
    return space && load_process(space, thread, auxv, error) ? g_steal_pointer(&space) : NULL;
}

/* A core that does not list its files still holds the program's name for its linker. */
static void name_linker(Space *space, GBytes *auxv)
{
    ElfFile *program = space_object_at(space, auxv_value(space, auxv, AT_PHDR));
    const GElf_Phdr *interpreter = program ? elf_file_segment(program, PT_INTERP) : NULL;
    g_autoptr(GBytes) name =
        interpreter ? read_bytes(space, program->bias + interpreter->p_vaddr, interpreter->p_filesz)
                    : NULL;
    if (!name)
        return;
    g_free(space->linker->path);
    space->linker->path = g_strndup(g_bytes_get_data(name, NULL), g_bytes_get_size(name));
}

static bool load_core(Space *space, GError **error)
{
    space->core = elf_file_open(space->name, error);
    if (!space->core)
        return false;
    if (space->core->header.e_type != ET_CORE)
        return fail(error, "%s: not a core file", space->name);
    space->word_size = space->core->word_size;
    space->big_endian = space->core->big_endian;
    size_t size;
    const uint8_t *note = core_note(space->core, NT_AUXV, &size);
    if (!note)
        return fail(error, "%s: damaged core file: it has no auxiliary vector", space->name);
    g_autoptr(GBytes) auxv = g_bytes_new_static(note, size);
    g_autoptr(GArray) maps = maps_of_core(space->core);
    list_objects(space, maps);
    if (!find_linker(space, auxv))
        return fail(error,
                    "%s: the core lacks its linker's ELF header; see coredump_filter in core(5)",
                    space->name);
    if (!core_note(space->core, NT_FILE, &size))
        name_linker(space, auxv);
    return true;
}

Space *space_open_core(const char *path, GError **error)
{
    g_autoptr(Space) space = space_new(g_strdup(path));
    return load_core(space, error) ? g_steal_pointer(&space) : NULL;
}

void space_free(Space *space)
{
    g_clear_pointer(&space->objects, g_ptr_array_unref);
    g_clear_pointer(&space->core, elf_file_free);
    if (space->memory_fd >= 0)
        close(space->memory_fd);
    g_free(space->name);
    g_free(space);
}
