#include "object/cache.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    ElfFile *file;
    Functions *functions;
    struct stat status;
    int fd; /* to watch the file by, whatever becomes of its name; or -1 */
} Entry;

struct ObjectCache {
    GHashTable *by_status; /* struct stat -> Entry */
    GHashTable *by_file;   /* ElfFile -> Entry, which it owns */
};

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_contents(const struct stat *a, const struct stat *b)
{
    return a->st_size == b->st_size && same_time(a->st_mtim, b->st_mtim);
}

/* The time of change counts too, since a build may give all its files one time of modification. */
static gboolean status_equal(const void *left, const void *right)
{
    const struct stat *a = left, *b = right;
    return same_inode(a, b) && same_contents(a, b) && same_time(a->st_ctim, b->st_ctim);
}

static guint status_hash(const void *key)
{
    const struct stat *status = key;
    return (guint)status->st_ino ^ (guint)status->st_ctim.tv_nsec;
}

static void entry_free(void *data)
{
    Entry *entry = data;
    g_clear_pointer(&entry->functions, functions_free);
    elf_file_free(entry->file);
    if (entry->fd >= 0)
        close(entry->fd);
    g_free(entry);
}

/* A program can cut a file short at any moment, even just after we have looked. */
static void supply_zeros(int number, siginfo_t *info, void *context G_GNUC_UNUSED)
{
    size_t page = (size_t)getpagesize();
    if (info->si_code != BUS_ADRERR ||
        mmap((void *)((uintptr_t)info->si_addr & -page), page, PROT_READ | PROT_WRITE,
             MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

ObjectCache *object_cache_new(void)
{
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = supply_zeros, .sa_flags = SA_SIGINFO},
              NULL);
    ObjectCache *cache = g_new(ObjectCache, 1);
    cache->by_status = g_hash_table_new(status_hash, status_equal);
    cache->by_file = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    return cache;
}

void object_cache_free(ObjectCache *cache)
{
    g_hash_table_unref(cache->by_status);
    g_hash_table_unref(cache->by_file);
    g_free(cache);
}

/* A run may have more files than the command has descriptors, so half of those are left free. */
static int open_if_spare(const char *path)
{
    struct rlimit limit;
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0 || (getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)fd < limit.rlim_cur / 2))
        return fd;
    close(fd);
    return -1;
}

ElfFile *object_cache_open(ObjectCache *cache, const char *path, const char *name, GError **error)
{
    struct stat status;
    if (stat(path, &status) < 0) {
        (void)fail_errno(error, path);
        return NULL;
    }
    Entry *entry = g_hash_table_lookup(cache->by_status, &status);
    if (entry)
        return entry->file;
    ElfFile *file = elf_file_open(path, error);
    if (!file)
        return NULL;
    if (name) {
        g_free(file->path);
        file->path = g_strdup(name);
    }
    entry = g_new(Entry, 1);
    *entry = (Entry){file, NULL, status, open_if_spare(path)};
    g_hash_table_insert(cache->by_status, &entry->status, entry);
    g_hash_table_insert(cache->by_file, file, entry);
    return file;
}

void object_cache_forget(ObjectCache *cache, ElfFile *file)
{
    Entry *entry = g_hash_table_lookup(cache->by_file, file);
    g_hash_table_remove(cache->by_status, &entry->status);
    g_hash_table_remove(cache->by_file, file);
}

const Functions *object_cache_functions(ObjectCache *cache, ElfFile *file)
{
    Entry *entry = g_hash_table_lookup(cache->by_file, file);
    if (!entry->functions)
        entry->functions = functions_new(file);
    return entry->functions;
}

bool object_cache_was_overwritten(const ObjectCache *cache, const ElfFile *file)
{
    const Entry *entry = g_hash_table_lookup(cache->by_file, file);
    struct stat now;
    return (entry->fd >= 0 ? fstat(entry->fd, &now) : stat(file->path, &now)) == 0 &&
           same_inode(&now, &entry->status) && !same_contents(&now, &entry->status);
}
