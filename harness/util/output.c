#include "util/output.h"

#include "util/input.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    char *path;
    char *destination, *temporary; /* NULL when written in place */
    int fd;
    int first_errno;
};

/* /dev/stdout may lead to a regular file, which others have open. */
bool output_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (!S_ISREG(status.st_mode) || g_str_has_prefix(path, "/dev/std") ||
            g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/"));
}

Output *output_open(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    output->path = g_strdup(path);
    if (output_is_stream(path)) {
        output->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        char *real = realpath(path, NULL);
        output->destination = real ? real : g_strdup(path);
        g_autofree char *directory = g_path_get_dirname(output->destination);
        output->temporary = g_build_filename(directory, ".rtldsig-XXXXXX", NULL);
        output->fd = g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, 0666);
    }
    if (output->fd >= 0)
        return g_steal_pointer(&output);
    (void)fail(error, "cannot write %s: %s", path, g_strerror(errno));
    g_clear_pointer(&output->temporary, g_free);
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

bool output_commit(Output *output, GError **error)
{
    if (close(output->fd) < 0 && !output->first_errno)
        output->first_errno = errno;
    output->fd = -1;
    if (!output->first_errno && output->temporary &&
        rename(output->temporary, output->destination) < 0)
        output->first_errno = errno;
    if (output->first_errno)
        return fail(error, "cannot write %s: %s", output->path, g_strerror(output->first_errno));
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

void output_free(Output *output)
{
    if (output->fd >= 0)
        close(output->fd);
    if (output->temporary)
        unlink(output->temporary);
    g_free(output->temporary);
    g_free(output->destination);
    g_free(output->path);
    g_free(output);
}

bool output_write_file(const char *path, const void *data, size_t size, GError **error)
{
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    output_append(output, data, size);
    return output_commit(output, error);
}

bool output_check_writable(const char *path, GError **error)
{
    /* Opening a pipe and closing it again would end its reader. */
    if (output_is_stream(path) && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    g_autoptr(Output) output = output_open(path, error);
    return output != NULL;
}

bool output_print(const GString *text, GError **error)
{
    if (fwrite(text->str, 1, text->len, stdout) != text->len || fflush(stdout) != 0)
        return fail_errno(error, "cannot write to standard output");
    return true;
}

bool output_check_not_binary(const char *path, GError **error)
{
    g_autoptr(GBytes) old = output_is_stream(path) ? NULL : input_map(path, NULL);
    size_t size = 0;
    const void *bytes = old ? g_bytes_get_data(old, &size) : NULL;
    return !size || !memchr(bytes, 0, MIN(size, BUFSIZ)) ||
           fail(error, "%s: will not overwrite a binary file with text", path);
}
