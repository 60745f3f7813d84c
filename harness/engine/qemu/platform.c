#include "engine/qemu/platform.h"

#include <errno.h>
#include <glib.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From this size on use mmap, whose zeros take no memory until they are touched. */
enum {
    SPARSE_FROM = 1 << 16
};

static char *store_start; /* its first page, from which any other part can be mapped */
static GMutex lock;
/* A recursive mutex would not know its owner again in the child of a fork. */
static __thread unsigned lock_depth;

bool platform_start(int fd)
{
    store_start = mmap(NULL, STORE_PAGE, PROT_NONE, MAP_SHARED, fd, 0);
    close(fd);
    return store_start != MAP_FAILED && madvise(store_start, STORE_PAGE, MADV_DONTDUMP) == 0;
}

void *platform_allocate(size_t size)
{
    if (size < SPARSE_FROM)
        return g_malloc0(size);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        g_error("out of memory");
    return memory;
}

void platform_release(void *memory, size_t size)
{
    if (size < SPARSE_FROM)
        g_free(memory);
    else
        munmap(memory, size);
}

/* With an old size of 0, mremap maps a shared file once more, and needs no descriptor for it. */
void *platform_map(Extent extent, bool is_writable)
{
    char *all = mremap(store_start, 0, extent.offset + extent.size, MREMAP_MAYMOVE);
    if (all == MAP_FAILED)
        return NULL;
    munmap(all, extent.offset);
    return mprotect(all + extent.offset, extent.size, PROT_READ | (is_writable ? PROT_WRITE : 0)) ==
                   0
               ? all + extent.offset
               : NULL;
}

void platform_unmap(void *memory, Extent extent)
{
    munmap(memory, extent.size);
}

bool platform_wait(uint32_t *futex, uint32_t value)
{
    return syscall(SYS_futex, futex, FUTEX_WAIT, value, &(struct timespec){.tv_sec = 1}) == 0 ||
           errno != ETIMEDOUT;
}

void platform_wake(uint32_t *futex)
{
    syscall(SYS_futex, futex, FUTEX_WAKE, INT32_MAX);
}

int platform_pid(void)
{
    return getpid();
}

int platform_parent_pid(void)
{
    return getppid();
}

int platform_thread_id(void)
{
    return gettid();
}

uint64_t platform_time(void)
{
    return (uint64_t)g_get_monotonic_time() * 1000;
}

void platform_lock(void)
{
    if (lock_depth++ == 0)
        g_mutex_lock(&lock);
}

void platform_unlock(void)
{
    if (--lock_depth == 0)
        g_mutex_unlock(&lock);
}

void platform_format(char *buffer, size_t size, const char *format, va_list arguments)
{
    g_vsnprintf(buffer, size, format, arguments);
}
