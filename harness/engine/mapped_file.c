#include "engine/mapped_file.h"

#include "object/maps.h"
#include "util/input.h"

#include <sys/stat.h>
#include <sys/uio.h>

enum {
    PAGE = 4096
};

typedef enum {
    BYTES_SAME,
    BYTES_DIFFER,
    BYTES_UNKNOWN /* the process's memory cannot be read */
} Likeness;

static Likeness compare_memory(pid_t pid, uint64_t address, const uint8_t *bytes, uint64_t size)
{
    uint8_t chunk[16 * PAGE];
    for (uint64_t done = 0; done < size; done += sizeof chunk) {
        size_t length = MIN(size - done, sizeof chunk);
        if (process_vm_readv(pid, &(struct iovec){chunk, length}, 1,
                             &(struct iovec){(void *)(uintptr_t)(address + done), length}, 1,
                             0) != (ssize_t)length)
            return BYTES_UNKNOWN;
        if (memcmp(chunk, bytes + done, length) != 0)
            return BYTES_DIFFER;
    }
    return BYTES_SAME;
}

static Likeness compare_with_file(pid_t pid, MappedBytes mapped, const char *path)
{
    g_autoptr(GBytes) contents = input_map(path, NULL);
    size_t size = 0;
    const uint8_t *bytes = contents ? g_bytes_get_data(contents, &size) : NULL;
    return mapped.origin < size ? compare_memory(pid, mapped.address, bytes + mapped.origin,
                                                 MIN(mapped.size, size - mapped.origin))
                                : BYTES_DIFFER;
}

/* 0 unless it is a regular file. */
static uint64_t inode_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_ino : 0;
}

/* On overlayfs, the inode of a mapping can be that of the file underneath, and not stat's. */
static bool is_at_own_path(pid_t pid, const Question *question, const char *under_root)
{
    uint64_t inode = inode_of(under_root);
    return inode && (!question->address || inode == question->address ||
                     compare_with_file(pid, question->mapped, under_root) == BYTES_SAME);
}

/* Here the path may lead to another file system, whose inodes have the same numbers. */
static bool is_at_our_path(pid_t pid, const Question *question, const char *path)
{
    return question->address && inode_of(path) == question->address &&
           compare_with_file(pid, question->mapped, path) != BYTES_DIFFER;
}

void mapped_file_find_path(pid_t pid, Question *question)
{
    g_autoptr(GArray) maps = maps_of_thread_past(pid, question->mapped.address);
    const Mapping *mapping = maps ? maps_find(maps, question->mapped.address) : NULL;
    if (!mapping)
        return;
    g_strlcpy(question->text, mapping->path, sizeof question->text);
    question->address = mapping->inode;
}

/* The process may have a root or mounts of its own, in which its path means another file. */
ElfFile *mapped_file_open(ObjectCache *cache, pid_t pid, const Question *question, GError **error)
{
    const char *path = question->text;
    g_autofree char *held = g_strdup_printf("/proc/%d/fd/%d", pid, question->descriptor);
    g_autofree char *under_root = g_strdup_printf("/proc/%d/root%s", pid, path);
    const char *way = inode_of(held)                              ? held
                      : is_at_own_path(pid, question, under_root) ? under_root
                      : is_at_our_path(pid, question, path)       ? path
                                                                  : NULL;
    if (way && *path)
        return object_cache_open(cache, way, path, error);
    (void)fail(error, "it is not to be found from outside the process");
    return NULL;
}

Extent mapped_file_find_copy(ElfFile *file, pid_t pid, MappedBytes mapped, uint64_t vaddr)
{
    size_t available = 0;
    const uint8_t *bytes = elf_file_bytes(file, mapped.origin, &available, NULL);
    uint64_t first = mapped.origin, last = first + (bytes ? MIN(mapped.size, available) : 0);
    if (vaddr < first || vaddr >= last)
        return (Extent){0, 0};
    uint64_t start = MAX(vaddr & -(uint64_t)PAGE, first), end = start;
    for (uint64_t next; end < last; end = next) {
        next = MIN((end | (PAGE - 1)) + 1, last);
        if (compare_memory(pid, mapped.address + (end - first), bytes + (end - first),
                           next - end) != BYTES_SAME)
            break;
    }
    for (uint64_t next; end > start && start > first; start = next) {
        next = MAX((start - 1) & -(uint64_t)PAGE, first);
        if (compare_memory(pid, mapped.address + (next - first), bytes + (next - first),
                           start - next) != BYTES_SAME)
            break;
    }
    return (Extent){start, end - start};
}
