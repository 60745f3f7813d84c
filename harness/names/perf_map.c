#include "names/perf_map.h"

#include "names/intervals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 1 << 20,
    CHUNK = 1 << 16,
    TAIL = 256,
    VISITS_PER_SORTED_ENTRY = 64 /* about what sorting costs */
};

const char perf_map_advice[] =
    "to name generated code, run node with --perf-basic-prof, Java with "
    "-XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit, or Python 3.12 with -X perf";

struct PerfMap {
    char *path;
    int directory; /* held, since a private /tmp has no path once its process has ended */
    uid_t owner;
    time_t started;
    int fd;                /* -1 until a file is accepted */
    uint64_t earlier_size; /* of contents that the runtime has since replaced */
    uint64_t read_size;    /* of the present contents */
    GString *tail;         /* the last bytes that were read, to notice such a replacement */
    GString *line;         /* the last line, until its newline comes */
    uint64_t line_mark;
    GPtrArray *entries; /* PerfMapEntry, in the file's order */
    GArray *intervals;  /* address -> index in `entries` */
    guint sorted;       /* how many of `entries` are in `intervals` */
    uint64_t unsorted_visits;
    bool had_bad_line;
    GStringChunk *names;
    GArray *warnings;
};

PerfMap *perf_map_new(const char *path, uid_t owner, time_t started)
{
    g_autofree char *directory = g_path_get_dirname(path);
    PerfMap *map = g_new(PerfMap, 1);
    *map = (PerfMap){.path = g_strdup(path),
                     .directory = open(directory, O_PATH | O_DIRECTORY | O_CLOEXEC),
                     .owner = owner,
                     .started = started,
                     .fd = -1,
                     .tail = g_string_new(NULL),
                     .line = g_string_new(NULL),
                     .entries = g_ptr_array_new_with_free_func(g_free),
                     .intervals = intervals_new(),
                     .names = g_string_chunk_new(CHUNK),
                     .warnings = warnings_new()};
    return map;
}

void perf_map_free(PerfMap *map)
{
    if (map->fd >= 0)
        close(map->fd);
    if (map->directory >= 0)
        close(map->directory);
    g_string_free(map->tail, TRUE);
    g_string_free(map->line, TRUE);
    g_ptr_array_unref(map->entries);
    g_array_unref(map->intervals);
    g_string_chunk_free(map->names);
    g_array_unref(map->warnings);
    g_free(map->path);
    g_free(map);
}

/* Anybody may write in /tmp, and so put a file or a link there under the expected name. */
static const char *why_refused(const PerfMap *map, int fd)
{
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return errno == ELOOP ? "it is a symbolic link" : g_strerror(errno);
    return !S_ISREG(status.st_mode)             ? "it is not a regular file"
           : status.st_uid != map->owner        ? "it does not belong to the owner of the process"
           : status.st_nlink > 1                ? "it has another hard link"
           : status.st_mtime + 1 < map->started ? "it is older than the process"
                                                : NULL;
}

/* A refused file is tried again each time: the runtime may write over a stale one. */
static bool open_file(PerfMap *map)
{
    g_autofree char *name = g_path_get_basename(map->path);
    int fd =
        openat(map->directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0 && (errno == ENOENT || map->directory < 0))
        return false;
    const char *reason = why_refused(map, fd);
    g_array_set_size(map->warnings, 0);
    if (!reason)
        map->fd = fd;
    else
        warnings_add(map->warnings, "perf-map", 0, "%s is not used: %s", map->path, reason);
    if (reason && fd >= 0)
        close(fd);
    return !reason;
}

/* A hexadecimal number, with or without 0x, and the blanks after it. */
static bool take_number(char **text, uint64_t *number)
{
    char *start = *text;
    *number = g_ascii_strtoull(start, text, 16);
    size_t blanks = strspn(*text, " \t");
    *text += blanks;
    return g_ascii_isxdigit(*start) && blanks;
}

static void add_line(PerfMap *map)
{
    PerfMapEntry entry = {.mark = map->line_mark};
    bool is_whole = map->line->len <= LONGEST_LINE && strlen(map->line->str) == map->line->len;
    char *text = map->line->str;
    text = g_strstrip(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
    if (is_whole && !*text)
        return;
    if (is_whole && take_number(&text, &entry.start) && take_number(&text, &entry.size) &&
        entry.start + entry.size >= entry.start) {
        entry.name = g_string_chunk_insert_const(map->names, text);
        g_ptr_array_add(map->entries, g_memdup2(&entry, sizeof entry));
    } else if (!map->had_bad_line) {
        map->had_bad_line = true;
        warnings_add(map->warnings, "perf-map", 0,
                     "%s: lines that are not \"START SIZE NAME\" are left out, the first at byte "
                     "%" G_GUINT64_FORMAT,
                     map->path, entry.mark - map->earlier_size);
    }
}

static void start_line(PerfMap *map)
{
    g_string_truncate(map->line, 0);
    map->line_mark = map->earlier_size + map->read_size;
}

static void add_bytes(PerfMap *map, const char *bytes, size_t size)
{
    g_string_append_len(map->tail, bytes, (gssize)size);
    g_string_erase(map->tail, 0, (gssize)(map->tail->len - MIN(map->tail->len, TAIL)));
    for (const char *end = bytes + size; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t length = (size_t)((newline ? newline : end) - bytes);
        if (map->line->len <= LONGEST_LINE)
            g_string_append_len(map->line, bytes, (gssize)length);
        length += newline != NULL;
        bytes += length;
        map->read_size += length;
        if (newline) {
            add_line(map);
            start_line(map);
        }
    }
}

/* Java writes the whole file anew each time that it is asked for it. */
static bool was_replaced(const PerfMap *map)
{
    char now[TAIL];
    size_t size = map->tail->len;
    return pread(map->fd, now, size, (off_t)(map->read_size - size)) != (ssize_t)size ||
           memcmp(now, map->tail->str, size) != 0;
}

uint64_t perf_map_update(PerfMap *map)
{
    if (map->fd < 0 && !open_file(map))
        return 0;
    if (was_replaced(map)) {
        map->earlier_size += map->read_size;
        map->read_size = 0;
        g_string_truncate(map->tail, 0);
        start_line(map);
    }
    char chunk[CHUNK];
    for (ssize_t size; (size = pread(map->fd, chunk, sizeof chunk, (off_t)map->read_size)) > 0;)
        add_bytes(map, chunk, (size_t)size);
    return map->earlier_size + map->read_size;
}

bool perf_map_exists(const PerfMap *map)
{
    return map->fd >= 0;
}

/* A runtime adds lines between any two searches, so the newest are searched one by one. */
static void sort_if_due(PerfMap *map)
{
    map->unsorted_visits += map->entries->len - map->sorted;
    if (map->unsorted_visits <= (uint64_t)VISITS_PER_SORTED_ENTRY * map->entries->len)
        return;
    for (; map->sorted < map->entries->len; map->sorted++) {
        const PerfMapEntry *entry = map->entries->pdata[map->sorted];
        intervals_add(map->intervals, entry->start, entry->start + entry->size, map->sorted);
    }
    intervals_sort(map->intervals, HIGHEST_WINS);
    map->unsorted_visits = 0;
}

static bool is_better(const PerfMapEntry *entry, const PerfMapEntry *best, uint64_t ran)
{
    if (!best)
        return true;
    if (entry->mark < ran)
        return best->mark >= ran || entry->mark > best->mark;
    return best->mark >= ran && entry->mark < best->mark;
}

const PerfMapEntry *perf_map_find(PerfMap *map, uint64_t address, uint64_t since, uint64_t ran)
{
    sort_if_due(map);
    const PerfMapEntry *best = NULL;
    for (const Interval *found = intervals_find(map->intervals, address); found;
         found = intervals_next(map->intervals, found, address)) {
        const PerfMapEntry *entry = map->entries->pdata[found->value];
        if (entry->mark >= since && is_better(entry, best, ran))
            best = entry;
    }
    for (guint i = map->sorted; i < map->entries->len; i++) {
        const PerfMapEntry *entry = map->entries->pdata[i];
        if (address - entry->start < entry->size && entry->mark >= since &&
            is_better(entry, best, ran))
            best = entry;
    }
    return best;
}

const GArray *perf_map_warnings(const PerfMap *map)
{
    return map->warnings;
}
