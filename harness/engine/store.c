#include "engine/store.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* An i386 process can map no part of a file that lies further in. */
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
    while ((store->memory = mmap(NULL, store->size, PROT_READ | PROT_WRITE,
                                 MAP_SHARED | MAP_NORESERVE, store->fd, 0)) == MAP_FAILED &&
           store->size / 16 >= least_size)
        store->size /= 16;
    return (store->memory != MAP_FAILED && ftruncate(store->fd, (off_t)store->size) == 0) ||
           fail_errno(error, "cannot reserve memory for the counts");
}

static pthread_mutex_t *life_of(const Store *store)
{
    G_STATIC_ASSERT(sizeof(pthread_mutex_t) <= sizeof store->header->life);
    return (pthread_mutex_t *)store->header->life;
}

static void fill_header(Store *store)
{
    enum {
        LEAST_TALLIES = 16,
        LEAST_ROOM = 1 << 14
    };
    store->header = (StoreHeader *)(store->memory + HEADER_OFFSET);
    *store->header = (StoreHeader){
        .version = PROTOCOL_VERSION, .command = getpid(), .fixed_room = RECORD_MAX_BLOCKS};
    while (store->header->fixed_room > LEAST_ROOM &&
           tally_size(store->header->fixed_room) > store->size / LEAST_TALLIES)
        store->header->fixed_room /= 2;
    pthread_mutexattr_t robust;
    pthread_mutexattr_init(&robust);
    pthread_mutexattr_setpshared(&robust, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&robust, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(life_of(store), &robust);
}

Store *store_new(GError **error)
{
    g_autofree Store *store = g_new(Store, 1);
    *store = (Store){.fd = memfd_create(STORE_NAME, MFD_CLOEXEC),
                     .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                     .size = largest_size,
                     .limit = "ulimit -v"};
    if (store->fd < 0 || store->bell < 0) {
        (void)fail_errno(error, "cannot open a descriptor for the counts");
        return NULL;
    }
    if (!map_store(store, error))
        return NULL;
    madvise(store->memory, store->size, MADV_DONTDUMP);
    fill_header(store);
    store->free = g_array_new(FALSE, FALSE, sizeof(Extent));
    Extent all = {FIRST_FREE_OFFSET, store->size - FIRST_FREE_OFFSET};
    g_array_append_val(store->free, all);
    return g_steal_pointer(&store);
}

bool store_is_limited(const Store *store)
{
    return store->size < largest_size / 16;
}

/* A futex cannot be polled, so a thread waits on it. */
static void *listen_for_ever(void *data)
{
    const Store *store = data;
    uint32_t *doorbell = (uint32_t *)(store->memory + DOORBELL_OFFSET);
    if (pthread_mutex_lock(life_of(store)) == EOWNERDEAD)
        pthread_mutex_consistent(life_of(store));
    for (;;) {
        uint32_t seen = __atomic_load_n(doorbell, __ATOMIC_ACQUIRE);
        eventfd_write(store->bell, 1);
        syscall(SYS_futex, doorbell, FUTEX_WAIT, seen, NULL);
    }
    return NULL;
}

void store_listen(Store *store)
{
    g_thread_unref(g_thread_new("doorbell", listen_for_ever, store));
}

/* The lowest that fits, since a process may reach a piece by mapping all that lies before it. */
Extent store_claim(Store *store, uint64_t size)
{
    size = size > store->size ? 0 : (size + STORE_PAGE - 1) & -(uint64_t)STORE_PAGE;
    for (guint i = 0; size && i < store->free->len; i++) {
        Extent *gap = &g_array_index(store->free, Extent, i);
        if (gap->size < size)
            continue;
        Extent piece = {gap->offset, size};
        *gap = (Extent){gap->offset + size, gap->size - size};
        if (!gap->size)
            g_array_remove_index(store->free, i);
        return piece;
    }
    return (Extent){0, 0};
}

Extent store_put(Store *store, const void *bytes, size_t size)
{
    Extent piece = store_claim(store, size);
    if (!piece.size)
        return piece;
    memcpy(store->memory + piece.offset, bytes, size);
    return (Extent){piece.offset, size};
}

static void join_with_next(GArray *gaps, guint index)
{
    Extent *gap = &g_array_index(gaps, Extent, index);
    if (index + 1 < gaps->len && gap->offset + gap->size == gap[1].offset) {
        gap->size += gap[1].size;
        g_array_remove_index(gaps, index + 1);
    }
}

void store_release(Store *store, Extent piece)
{
    piece.size = (piece.size + STORE_PAGE - 1) & -(uint64_t)STORE_PAGE;
    if (!piece.size)
        return;
    fallocate(store->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)piece.offset,
              (off_t)piece.size);
    guint index = 0;
    while (index < store->free->len &&
           g_array_index(store->free, Extent, index).offset < piece.offset)
        index++;
    g_array_insert_val(store->free, index, piece);
    join_with_next(store->free, index);
    if (index)
        join_with_next(store->free, index - 1);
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

void store_answer(ProcessHeader *process)
{
    __atomic_store_n(&process->is_asking, 0, __ATOMIC_RELEASE);
    syscall(SYS_futex, &process->is_asking, FUTEX_WAKE, 1);
}
