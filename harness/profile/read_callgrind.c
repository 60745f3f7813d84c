#include "profile/read_callgrind.h"

#include "profile/format.h"
#include "profile/reader.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool read_note(Reader *reader, char *key, GError **error)
{
    char *value = key + strcspn(key, " \t");
    if (*value)
        *value++ = '\0';
    const char *start = reader_skip_spaces(value);
    return header_note(reader, key, start, error) && body_note(reader, key, start, error);
}

static bool read_keyed_line(Reader *reader, char *line, GError **error)
{
    char *end = line;
    while (*end && *end != '=' && *end != ':')
        end++;
    char separator = *end;
    if (!separator || !g_ascii_isalpha(*line))
        return reader_fail(reader, error, "'%.40s' is not a line of Callgrind's format", line);
    *end = '\0';
    for (char *at = line; at < end; at++)
        *at = g_ascii_tolower(*at);
    const char *value = reader_skip_spaces(end + 1);
    if (body_awaits_call_cost(reader->body))
        return reader_fail(reader, error, "a cost line must follow 'calls='");
    return separator == '=' ? body_specification(reader, line, value, error)
                            : header_line(reader, line, value, error);
}

/* `end` is where the line's terminator is, or would be. */
static bool read_line(Reader *reader, char *line, char *end, GError **error)
{
    while (end > line && (end[-1] == '\r' || reader_is_space(end[-1])))
        end--;
    *end = '\0';
    if (*line == *byte_order_mark && g_str_has_prefix(line, byte_order_mark))
        line += strlen(byte_order_mark);
    line = (char *)reader_skip_spaces(line);
    if ((*line >= '0' && *line <= '9') || *line == '+' || *line == '-' || *line == '*')
        return body_cost_line(reader, line, error);
    if (*line == '#')
        return !reader->is_ours || !g_str_has_prefix(line, NOTE_PREFIX) ||
               read_note(reader, line + strlen(NOTE_PREFIX), error);
    return !*line || read_keyed_line(reader, line, error);
}

static bool refuse_binary(const Reader *reader, const char *line, GError **error)
{
    const char *cause = "there is a zero byte, and a profile is text";
    if (g_str_has_prefix(line, "\x1f\x8b"))
        cause = "the file is compressed; unpack it with gunzip";
    else if (g_str_has_prefix(line, "\xff\xfe") || g_str_has_prefix(line, "\xfe\xff"))
        cause = "the file is in UTF-16; convert it to UTF-8";
    else if (g_str_has_prefix(line, "\177ELF"))
        cause = "this is an ELF file, not a profile";
    return reader_fail(reader, error, "%s", cause);
}

/* Reads and removes the whole lines in `text`. Its first `seen` bytes hold no newline and no zero.
 */
static bool read_whole_lines(Reader *reader, GString *text, size_t seen, GError **error)
{
    char *line = text->str, *end = strchrnul(line + seen, '\n');
    for (; *end; end = strchrnul(line = end + 1, '\n'), reader->line_number++)
        if (!read_line(reader, line, end, error))
            return false;
    if (end < text->str + text->len)
        return refuse_binary(reader, line, error);
    g_string_erase(text, 0, line - text->str);
    return text->len <= MOST_LINE_BYTES ||
           reader_fail(reader, error, "the line is longer than %d MiB", MOST_LINE_BYTES >> 20);
}

/* One with no newline. Where "totals:" ends a file, any other is what a cut left of a line. */
static bool read_last_line(Reader *reader, GString *text, GError **error)
{
    if (!reader->ends_in_totals)
        return read_line(reader, text->str, text->str + text->len, error);
    if (!g_ascii_strncasecmp(reader_skip_spaces(text->str), "totals:", strlen("totals:")))
        read_line(reader, text->str, text->str + text->len, NULL);
    else if (reader->part.totals.count && g_ascii_isalpha(*text->str))
        header_start_part(reader);
    return true;
}

static bool read_lines(Reader *reader, FILE *stream, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t count = 1; count;) {
        size_t seen = text->len;
        count =
            fread(g_string_set_size(text, seen + CHUNK_BYTES)->str + seen, 1, CHUNK_BYTES, stream);
        if (ferror(stream))
            return fail_errno(error, reader->name);
        if (!read_whole_lines(reader, g_string_set_size(text, seen + count), seen, error))
            return false;
    }
    if (!text->len && reader->line_number == 1)
        return fail(error, "%s: is empty, as Callgrind leaves it if the run is killed",
                    reader->name);
    if (reader->line_number == 1 && strchr(text->str, '\r'))
        return reader_fail(reader, error, "lines end in CR alone, and must end in LF or CRLF");
    if (text->len)
        return read_last_line(reader, text, error);
    reader->line_number--;
    return true;
}

static bool finish(Reader *reader, GError **error)
{
    if (!reader->ends_in_totals && !reader->parts && !reader->part.event_count)
        return reader_fail(reader, error, "the file ends with no 'events:' line");
    if (!reader->ends_in_totals && body_awaits_call_cost(reader->body))
        return reader_fail(reader, error, "a cost line must follow 'calls='");
    header_end_part(reader);
    body_finish(reader);
    Profile *profile = reader->profile;
    profile->total = reader->total;
    profile_finish(profile);
    profile->origin = reader->is_assessed ? ORIGIN_ASSESSED_FILE
                      : reader->is_ours   ? ORIGIN_PLAIN_FILE
                                          : ORIGIN_FOREIGN_FILE;
    return true;
}

Profile *read_callgrind_stream(FILE *stream, const char *name, GError **error)
{
    g_autoptr(Profile) profile = profile_new();
    g_autoptr(GHashTable) event_at = g_hash_table_new(NULL, NULL);
    Reader reader = {.profile = profile,
                     .name = name,
                     .line_number = 1,
                     .event_at = event_at,
                     .body = body_new()};
    header_start_part(&reader);
    bool is_read = read_lines(&reader, stream, error) && finish(&reader, error);
    body_free(reader.body);
    return is_read ? g_steal_pointer(&profile) : NULL;
}

Profile *read_callgrind(const char *path, GError **error)
{
    /* Opened without waiting, so that a FIFO that nobody writes to reads as empty. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FILE *stream = fd < 0 || fcntl(fd, F_SETFL, 0) < 0 ? NULL : fdopen(fd, "r");
    if (!stream) {
        (void)fail_errno(error, path);
        if (fd >= 0)
            close(fd);
        return NULL;
    }
    Profile *profile = read_callgrind_stream(stream, path, error);
    fclose(stream);
    return profile;
}
