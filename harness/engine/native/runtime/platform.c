#include "engine/native/runtime/platform.h"

#include "engine/native/runtime/limits.h"
#include "engine/probe/channel.h"
#include "engine/probe/process.h"

#include <linux/futex.h>
#include <sys/mman.h>

enum {
    PAGED_FROM = 1 << 16,
    SMALLEST = 16,
    SIZE_CLASSES = 13,
    CHUNK = 1 << 20
};

/* The runtime's memory lies far from the program's, so that it never takes a gap that the program
 * means to fill. */
static const uint64_t arena_start = OWN_PAGE + THREAD_SIZE, arena_size = UINT64_C(1) << 40;

static uint64_t arena_used;
static char *store_start; /* its first page, from which any other part can be mapped */
static char *chunk, *chunk_end;
static void *free_lists[SIZE_CLASSES];

void platform_fail(const char *cause)
{
    if (channel_process()) {
        channel_ask((Asked){ASK_ENGINE_LOG, .text = cause});
        process_note_ending(ENDING_FAILURE, 0);
    }
    for (;;)
        OWN_CALL(SYS_exit_group, 2);
}

bool platform_owns(uint64_t address)
{
    return address >= OWN_PAGE && address < arena_start + arena_size;
}

/* Aligned as a Thread must be. NULL on failure. */
static char *map_pages(size_t size)
{
    for (;;) {
        arena_used = arena_used + size > arena_size ? 0 : arena_used;
        uint64_t address = arena_start + arena_used;
        arena_used += (size + THREAD_SIZE - 1) & -(uint64_t)THREAD_SIZE;
        long result =
            OWN_CALL(SYS_mmap, (long)address, (long)size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1);
        if (result != -EEXIST)
            return is_error(result) ? NULL : (char *)result;
    }
}

static void *allocate_pages(size_t size)
{
    limits_lift();
    void *pages = map_pages(size);
    if (!pages)
        platform_fail("out of memory");
    OWN_CALL(SYS_munlock, (long)pages, (long)size); /* see limits_serve_mlockall */
    limits_lower((int64_t)size);
    return pages;
}

static void release_pages(void *pages, size_t size)
{
    OWN_CALL(SYS_munmap, (long)pages, (long)size);
    limits_lower(-(int64_t)size);
}

static unsigned class_of(size_t size)
{
    return size <= SMALLEST ? 0 : (unsigned)(64 - __builtin_clzl((size - 1) / SMALLEST));
}

static void *allocate_small(unsigned size_class)
{
    size_t size = (size_t)SMALLEST << size_class;
    void *piece = free_lists[size_class];
    if (piece) {
        free_lists[size_class] = *(void **)piece;
        return __builtin_memset(piece, 0, size);
    }
    if ((size_t)(chunk_end - chunk) < size) {
        chunk = allocate_pages(CHUNK);
        chunk_end = chunk + CHUNK;
    }
    /* The smallest come from the far end, so that the others never straddle a cache line. */
    return size < 64 ? chunk_end -= size : (chunk += size) - size;
}

void *platform_allocate(size_t size)
{
    platform_lock();
    void *piece = size < PAGED_FROM ? allocate_small(class_of(size)) : allocate_pages(size);
    platform_unlock();
    return piece;
}

void platform_release(void *memory, size_t size)
{
    platform_lock();
    if (size < PAGED_FROM) {
        *(void **)memory = free_lists[class_of(size)];
        free_lists[class_of(size)] = memory;
    } else {
        release_pages(memory, size);
    }
    platform_unlock();
}

bool platform_start(int fd)
{
    char *place = map_pages(STORE_PAGE);
    store_start =
        (char *)OWN_CALL(SYS_mmap, (long)place, STORE_PAGE, PROT_NONE, MAP_SHARED | MAP_FIXED, fd);
    OWN_CALL(SYS_close, fd);
    return store_start == place &&
           OWN_CALL(SYS_madvise, (long)place, STORE_PAGE, MADV_DONTDUMP) == 0;
}

/* With an old size of 0, mremap maps a shared file once more, and needs no descriptor for it. */
void *platform_map(Extent extent, bool is_writable)
{
    long size = (long)((extent.size + PAGE - 1) & -(uint64_t)PAGE), offset = (long)extent.offset;
    limits_lift();
    char *place = map_pages((size_t)size);
    long all =
        place ? OWN_CALL(SYS_mremap, (long)store_start, 0, offset + size, MREMAP_MAYMOVE) : -ENOMEM;
    if (!is_error(all)) {
        OWN_CALL(SYS_mremap, all + offset, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, (long)place);
        OWN_CALL(SYS_munmap, all, offset);
        OWN_CALL(SYS_mprotect, (long)place, size, PROT_READ | (is_writable ? PROT_WRITE : 0));
    }
    limits_lower(place ? size : 0);
    return is_error(all) ? NULL : place;
}

void platform_unmap(void *memory, Extent extent)
{
    release_pages(memory, extent.size);
}

bool platform_wait(uint32_t *futex, uint32_t value)
{
    struct timespec second = {.tv_sec = 1};
    return OWN_CALL(SYS_futex, (long)futex, FUTEX_WAIT, value, (long)&second) != -ETIMEDOUT;
}

void platform_wake(uint32_t *futex)
{
    OWN_CALL(SYS_futex, (long)futex, FUTEX_WAKE, INT32_MAX);
}

int platform_pid(void)
{
    return (int)OWN_CALL(SYS_getpid);
}

int platform_parent_pid(void)
{
    return (int)OWN_CALL(SYS_getppid);
}
