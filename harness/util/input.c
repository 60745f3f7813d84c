#include "util/input.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_regular(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return fail_errno(error, path);
    if (S_ISDIR(status.st_mode))
        return fail(error, "%s: is a directory", path);
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: is a %s, not a regular file", path,
                    S_ISFIFO(status.st_mode) ? "FIFO" : "device or socket");
    return status.st_size > 0 || fail(error, "%s: is an empty file", path);
}

GBytes *input_map(const char *path, GError **error)
{
    if (!check_regular(path, error))
        return NULL;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    /* Writable, since libelf may convert byte order in place. */
    g_autoptr(GMappedFile) mapped = fd < 0 ? NULL : g_mapped_file_new_from_fd(fd, TRUE, NULL);
    if (!mapped)
        (void)fail_errno(error, path);
    if (fd >= 0)
        close(fd);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

GString *input_read(const char *path, size_t limit, GError **error)
{
    /* Opened without waiting, so that a FIFO that nobody writes to reads as empty. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t count = fd < 0 || fcntl(fd, F_SETFL, 0) < 0 ? -1 : 1;
    g_autoptr(GString) text = g_string_new(NULL);
    char buffer[1 << 16];
    while (count > 0 && text->len <= limit && (count = read(fd, buffer, sizeof buffer)) > 0)
        g_string_append_len(text, buffer, count);
    if (count < 0)
        (void)fail_errno(error, path);
    if (fd >= 0)
        close(fd);
    return count < 0 ? NULL : g_steal_pointer(&text);
}

char **input_read_words(const char *path)
{
    g_autoptr(GString) all = input_read(path, G_MAXINT, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t at = 0; all && at < all->len; at += strlen(all->str + at) + 1)
        g_strv_builder_add(words, all->str + at);
    return g_strv_builder_end(words);
}
