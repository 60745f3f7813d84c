#include "util/output.h"

#include "util/input.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    char *path;
    bool in_place;
    int fd; /* the stream itself, or a nameless file that holds the text until it is whole */
    int first_errno;
};

static bool is_standard_output(const char *path)
{
    return g_str_equal(path, "-");
}

/* /dev/stdout may lead to a regular file, which others have open. */
bool output_is_stream(const char *path)
{
    struct stat status;
    return is_standard_output(path) ||
           (stat(path, &status) == 0 &&
            (!S_ISREG(status.st_mode) || g_str_has_prefix(path, "/dev/std") ||
             g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/")));
}

char *output_expand_name(const char *format, pid_t pid, bool *has_pid, GError **error)
{
    return output_expand_name_in(environ, format, pid, has_pid, error);
}

char *output_expand_name_in(char **environment, const char *format, pid_t pid, bool *has_pid,
                            GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    bool pid_seen = false;
    for (const char *at = format, *end; *at; at++) {
        if (g_str_has_prefix(at, "%q{") && (end = strchr(at, '}'))) {
            const char *start = at + strlen("%q{");
            g_autofree char *variable = g_strndup(start, (size_t)(end - start));
            const char *value = g_environ_getenv(environment, variable);
            if (!value) {
                (void)fail(error, "%s: the environment variable %s is not set", format, variable);
                return NULL;
            }
            g_string_append(name, value);
            at = end;
        } else if (pid && g_str_has_prefix(at, "%p")) {
            g_string_append_printf(name, "%d", pid);
            pid_seen = true;
            at++;
        } else {
            g_string_append_c(name, *at);
            at += g_str_has_prefix(at, "%%");
        }
    }
    if (has_pid)
        *has_pid = pid_seen;
    return g_strdup(name->str);
}

static char *file_behind(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_strdup(path);
}

static int open_nameless_beside(const char *path)
{
    g_autofree char *destination = file_behind(path);
    g_autofree char *directory = g_path_get_dirname(destination);
    g_autofree char *temporary = g_build_filename(directory, ".rtldsig-XXXXXX", NULL);
    int fd = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0)
        unlink(temporary);
    return fd;
}

Output *output_open(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    output->path = g_strdup(path);
    output->in_place = output_is_stream(path);
    output->fd = is_standard_output(path) ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                 : output->in_place       ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
                                          : open_nameless_beside(path);
    if (output->fd >= 0)
        return g_steal_pointer(&output);
    (void)fail(error, "cannot write %s: %s", path, g_strerror(errno));
    return NULL;
}

void output_append(Output *output, const void *data, size_t size)
{
    for (size_t done = 0; done < size && !output->first_errno;) {
        ssize_t written = write(output->fd, (const char *)data + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            output->first_errno = errno;
    }
}

/* GLib's message names its temporary file, and ends with the cause. */
static bool fail_for_glib(GError **error, const char *path, const GError *cause)
{
    const char *last = g_strrstr(cause->message, ": ");
    return fail(error, "cannot write %s: %s", path, last ? last + 2 : cause->message);
}

static bool replace_file(const char *path, const void *data, size_t size, GError **error)
{
    g_autofree char *destination = file_behind(path);
    g_autoptr(GError) cause = NULL;
    struct stat old;
    bool exists = stat(destination, &old) == 0;
    mode_t mask = umask(0);
    bool replaced =
        g_file_set_contents_full(destination, size ? data : "", (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 (int)(exists ? old.st_mode & 0777 : 0666 & ~mask), &cause);
    umask(mask);
    return replaced || fail_for_glib(error, path, cause);
}

bool output_commit(Output *output, GError **error)
{
    if (output->first_errno)
        return fail(error, "cannot write %s: %s", output->path, g_strerror(output->first_errno));
    if (output->in_place)
        return true;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) text = g_mapped_file_new_from_fd(output->fd, FALSE, &cause);
    return text ? replace_file(output->path, g_mapped_file_get_contents(text),
                               g_mapped_file_get_length(text), error)
                : fail_for_glib(error, output->path, cause);
}

bool output_commit_as(Output *output, const char *path, GError **error)
{
    g_free(output->path);
    output->path = g_strdup(path);
    return output_commit(output, error);
}

void output_free(Output *output)
{
    if (output->fd >= 0)
        close(output->fd);
    g_free(output->path);
    g_free(output);
}

bool output_write_file(const char *path, const void *data, size_t size, GError **error)
{
    if (!output_is_stream(path))
        return replace_file(path, data, size, error);
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    output_append(output, data, size);
    return output_commit(output, error);
}

bool output_write_in_place(const char *path, const void *data, size_t size, bool appends,
                           GError **error)
{
    if (output_is_stream(path))
        return output_write_file(path, data, size, error);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (appends ? O_APPEND : O_TRUNC), 0666);
    if (fd < 0)
        return fail(error, "cannot write %s: %s", path, g_strerror(errno));
    Output output = {(char *)path, true, .fd = fd};
    off_t start = lseek(fd, 0, SEEK_END);
    output_append(&output, data, size);
    if (output.first_errno && ftruncate(fd, start) < 0)
        unlink(path);
    close(fd);
    return output_commit(&output, error);
}

bool output_check_writable(const char *path, GError **error)
{
    /* Opening a pipe and closing it again would end its reader. */
    if (output_is_stream(path) && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    g_autoptr(Output) output = output_open(path, error);
    return output != NULL;
}

bool output_check_not_binary(const char *path, GError **error)
{
    g_autoptr(GBytes) old = output_is_stream(path) ? NULL : input_map(path, NULL);
    size_t size = 0;
    const void *bytes = old ? g_bytes_get_data(old, &size) : NULL;
    return !size || !memchr(bytes, 0, MIN(size, BUFSIZ)) ||
           fail(error, "%s: will not overwrite a binary file with text", path);
}
