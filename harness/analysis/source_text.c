#include "analysis/source_text.h"

#include <errno.h>
#include <sys/stat.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

static void split_lines(char *at, GPtrArray *lines)
{
    at += g_str_has_prefix(at, byte_order_mark) ? strlen(byte_order_mark) : 0;
    while (*at) {
        g_ptr_array_add(lines, at);
        char *end = strchrnul(at, '\n');
        if (end > at && end[-1] == '\r')
            end[-1] = '\0';
        at = end + (*end != '\0');
        *end = '\0';
    }
}

SourceText source_text_read(const char *path)
{
    SourceText text = {.lines = g_ptr_array_new()};
    g_autoptr(GError) error = NULL;
    struct stat status;
    if (stat(path, &status) < 0)
        text.why_unread = errno == ENOENT
                              ? g_strdup("is missing")
                              : g_strconcat("cannot be read: ", g_strerror(errno), NULL);
    else if (!S_ISREG(status.st_mode) || !status.st_size || status.st_size > MOST_SOURCE_BYTES)
        text.why_unread =
            g_strdup_printf("is not a regular file of 1 byte to %d MiB", MOST_SOURCE_BYTES >> 20);
    else if (!g_file_get_contents(path, &text.bytes, NULL, &error))
        text.why_unread = g_strconcat("cannot be read: ", error->message, NULL);
    if (!text.bytes)
        return text;
    split_lines(text.bytes, text.lines);
    text.written = profile_time(status.st_mtim);
    return text;
}

const char *source_text_trouble(const SourceText *text, const Profile *profile, int line)
{
    if (text->why_unread)
        return text->why_unread;
    if (profile->written && text->written > profile->written)
        return "is newer than the profile, so its lines may have moved";
    return (guint)line > text->lines->len ? "is shorter than the profile says, so it has changed"
                                          : NULL;
}

void source_text_clear(SourceText *text)
{
    g_ptr_array_unref(text->lines);
    g_free(text->bytes);
    g_free(text->why_unread);
}
