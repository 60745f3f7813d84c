#include "engine/store.h"

#include "util/bytes.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* No place is used twice, so this is for all the processes of a run. An i386 one can reach it all.
 */
static const uint64_t largest_size = UINT64_C(1) << 43, least_size = 1 << 20;

static void fit_limit(Store *store, int resource, unsigned share, const char *name)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur / share < store->size) {
        store->size = limit.rlim_cur / share & -(uint64_t)STORE_PAGE;
        store->limit = name;
    }
}

static bool map_store(Store *store, GError **error)
{
    fit_limit(store, RLIMIT_FSIZE, 1, "ulimit -f");
    fit_limit(store, RLIMIT_AS, 4, "ulimit -v");
    if (store->size < least_size)
        return fail(error, "%s leaves no room for the counts; raise it", store->limit);
    /* Some machines have less address space than that. */
    while ((store->header = mmap(NULL, store->size, PROT_READ | PROT_WRITE,
                                 MAP_SHARED | MAP_NORESERVE, store->fd, 0)) == MAP_FAILED &&
           store->size / 16 >= least_size)
        store->size /= 16;
    return (store->header != MAP_FAILED && ftruncate(store->fd, (off_t)store->size) == 0) ||
           fail_errno(error, "cannot reserve memory for the counts");
}

Store *store_new(GError **error)
{
    g_autofree Store *store = g_new(Store, 1);
    *store = (Store){.fd = memfd_create("rtldsig profile", 0),
                     .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                     .size = largest_size};
    if (store->fd < 0 || store->bell < 0) {
        (void)fail_errno(error, "cannot open a descriptor for the counts");
        return NULL;
    }
    if (!map_store(store, error))
        return NULL;
    madvise(store->header, store->size, MADV_DONTDUMP);
    *store->header = (StoreHeader){
        .version = PROTOCOL_VERSION, .size = store->size, .used = STORE_PAGE, .command = getpid()};
    return g_steal_pointer(&store);
}

/* A futex cannot be polled, so a thread waits on it. */
static void *listen_for_ever(void *data)
{
    const Store *store = data;
    for (;;) {
        uint32_t seen = __atomic_load_n(&store->header->doorbell, __ATOMIC_ACQUIRE);
        eventfd_write(store->bell, 1);
        syscall(SYS_futex, &store->header->doorbell, FUTEX_WAIT, seen, NULL);
    }
    return NULL;
}

void store_listen(Store *store)
{
    g_thread_unref(g_thread_new("doorbell", listen_for_ever, store));
}

void *store_at(const Store *store, uint64_t offset, uint64_t size)
{
    return offset >= STORE_PAGE && offset % 8 == 0 && bytes_hold(store->size, offset, size)
               ? (char *)store->header + offset
               : NULL;
}

Extent store_put(Store *store, const void *bytes, size_t size)
{
    Extent extent = store_claim(store->header, size);
    void *place = store_at(store, extent.offset, size);
    if (!place)
        return (Extent){0, 0};
    memcpy(place, bytes, size);
    return (Extent){extent.offset, size};
}

Extent store_written_part(const Store *store, Extent within)
{
    uint64_t end = within.offset + within.size;
    off_t start = within.size ? lseek(store->fd, (off_t)within.offset, SEEK_DATA) : -1;
    if (start < 0 || (uint64_t)start >= end)
        return (Extent){end, 0};
    uint64_t hole = (uint64_t)lseek(store->fd, start, SEEK_HOLE);
    return (Extent){(uint64_t)start, MIN(hole, end) - (uint64_t)start};
}

void store_take_questions(Store *store, GArray *offsets)
{
    eventfd_t rings;
    eventfd_read(store->bell, &rings);
    uint64_t offset = __atomic_exchange_n(&store->header->asking, 0, __ATOMIC_ACQUIRE);
    for (ProcessHeader *process; (process = store_at(store, offset, sizeof *process));) {
        g_array_append_val(offsets, offset);
        offset = process->next_asking;
        process->next_asking = 0; /* so that a damaged list cannot loop */
    }
}

void store_answer(ProcessHeader *process)
{
    __atomic_store_n(&process->is_asking, 0, __ATOMIC_RELEASE);
    syscall(SYS_futex, &process->is_asking, FUTEX_WAKE, 1);
}

void store_release(Store *store, const ProcessHeader *process)
{
    /* The first holds the list itself. */
    for (size_t i = PROCESS_MAX_EXTENTS; i-- > 0;) {
        Extent extent = process->extents[i];
        if (store_at(store, extent.offset, extent.size))
            fallocate(store->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)extent.offset,
                      (off_t)extent.size);
    }
}
