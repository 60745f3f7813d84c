/* The probe's platform, from Valgrind's core. Its threads take turns, so there is no lock. */
#include "engine/probe/platform.h"
#include "engine/valgrind/kernel.h"
#include "engine/valgrind/start.h"

enum {
    SPARSE_FROM = 1 << 16, /* the core's own allocator would have to write the zeros */
    LINUX_ETIMEDOUT = 110
};

void *platform_allocate(size_t size)
{
    if (size < SPARSE_FROM)
        return VG_(calloc)("rtldsig", 1, size);
    SysRes result = VG_(am_mmap_anon_float_valgrind)(VG_PGROUNDUP(size));
    if (sr_isError(result))
        VG_(tool_panic)("out of memory");
    return (void *)sr_Res(result);
}

void platform_release(void *memory, size_t size)
{
    if (size < SPARSE_FROM)
        VG_(free)(memory);
    else
        VG_(am_munmap_valgrind)((Addr)memory, VG_PGROUNDUP(size));
}

void *platform_map(Extent extent, bool is_writable)
{
    if (extent.size != (SizeT)extent.size)
        return NULL;
    SysRes result = VG_(am_shared_mmap_file_float_valgrind)(
        VG_PGROUNDUP(extent.size), VKI_PROT_READ | (is_writable ? VKI_PROT_WRITE : 0),
        start_options.store, (Off64T)extent.offset);
    return sr_isError(result) ? NULL : (void *)sr_Res(result);
}

void platform_unmap(void *memory, Extent extent)
{
    VG_(am_munmap_valgrind)((Addr)memory, VG_PGROUNDUP(extent.size));
}

bool platform_wait(uint32_t *futex, uint32_t value)
{
    struct vki_timespec second = {.tv_sec = 1};
    return kernel_call(__NR_futex, (long)futex, VKI_FUTEX_WAIT, (long)value, (long)&second) !=
           -LINUX_ETIMEDOUT;
}

void platform_wake(uint32_t *futex)
{
    kernel_call(__NR_futex, (long)futex, VKI_FUTEX_WAKE, INT32_MAX, 0);
}

int platform_pid(void)
{
    return VG_(getpid)();
}

int platform_parent_pid(void)
{
    return VG_(getppid)();
}

int platform_thread_id(void)
{
    return VG_(gettid)();
}

uint64_t platform_time(void)
{
    struct vki_timespec now;
    kernel_call(__NR_clock_gettime, VKI_CLOCK_MONOTONIC, (long)&now, 0, 0);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void platform_lock(void)
{
}

void platform_unlock(void)
{
}

typedef struct {
    char *next, *last;
} Sink;

static void put(HChar character, void *opaque)
{
    Sink *sink = opaque;
    if (sink->next < sink->last)
        *sink->next++ = character;
}

void platform_format(char *buffer, size_t size, const char *format, va_list arguments)
{
    Sink sink = {buffer, buffer + size - 1};
    VG_(vcbprintf)(put, &sink, format, arguments);
    *sink.next = '\0';
}

/* The compiler and the module call these. The core has memcpy, memmove and memset. */
void *memchr(const void *bytes, int wanted, size_t size);
int memcmp(const void *left, const void *right, size_t size);
size_t strlen(const char *text);

void *memchr(const void *bytes, int wanted, size_t size)
{
    for (const UChar *at = bytes; size; at++, size--)
        if (*at == (UChar)wanted)
            return (void *)at;
    return NULL;
}

int memcmp(const void *left, const void *right, size_t size)
{
    return VG_(memcmp)(left, right, size);
}

size_t strlen(const char *text)
{
    return VG_(strlen)(text);
}
