#include "profile/read_callgrind.h"

#include "profile/format.h"
#include "profile/reader.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    CHUNK_BYTES = 1 << 16
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* With xdebug.profiler_append, this line starts each run. */
static const char xdebug_banner[] = "==== NEW PROFILING FILE";

static bool read_note(Reader *reader, char *key, GError **error)
{
    char *value = key + strcspn(key, " \t");
    if (*value)
        *value++ = '\0';
    const char *start = reader_skip_spaces(value);
    bool is_known;
    if (!stacks_note(reader, key, start, &is_known, error))
        return false;
    return is_known ||
           (header_note(reader, key, start, error) && body_note(reader, key, start, error));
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
    if (reader->is_in_command && !header_has_known_key(line))
        return true;
    reader->is_in_command = false;
    if ((*line >= '0' && *line <= '9') || *line == '+' || *line == '-' || *line == '*')
        return body_cost_line(reader, line, error);
    if (*line == '#')
        return !reader_is_ours(reader) || !g_str_has_prefix(line, NOTE_PREFIX) ||
               read_note(reader, line + strlen(NOTE_PREFIX), error);
    if (g_str_has_prefix(line, xdebug_banner)) {
        reader->creator = CREATOR_XDEBUG;
        header_start_part(reader);
        return true;
    }
    return !*line || read_keyed_line(reader, line, error);
}

static bool refuse_binary(const Reader *reader, const char *line, GError **error)
{
    const char *cause = "there is a zero byte, and a profile is text";
    if (g_str_has_prefix(line, "\xff\xfe") || g_str_has_prefix(line, "\xfe\xff"))
        cause = "the file is in UTF-16; convert it to UTF-8";
    else if (g_str_has_prefix(line, "\177ELF"))
        cause = "this is an ELF file, not a profile";
    return reader_fail(reader, error, "%s", cause);
}

static bool has_enough(const Reader *reader)
{
    return reader->wants_only_header && reader->part.event_count;
}

/* Reads and removes the whole lines in `text`, whose first `seen` bytes have been searched. */
static bool read_whole_lines(Reader *reader, GString *text, size_t seen, GError **error)
{
    char *line = text->str, *end = strchrnul(line + seen, '\n');
    for (; *end; end = strchrnul(line = end + 1, '\n'), reader->line_number++) {
        if (!read_line(reader, line, end, error))
            return false;
        if (has_enough(reader))
            return true;
    }
    if (end < text->str + text->len)
        return refuse_binary(reader, line, error);
    g_string_erase(text, 0, line - text->str);
    return text->len <= MOST_LINE_BYTES ||
           reader_fail(reader, error, "the line is longer than %d MiB", MOST_LINE_BYTES >> 20);
}

/*
 * Reads a last line that has no newline. In a file that must end with "totals:", any other such
 * line is what a cut left over, so it is dropped.
 */
static bool read_last_line(Reader *reader, GString *text, GError **error)
{
    if (!reader_is_strict(reader))
        return read_line(reader, text->str, text->str + text->len, error);
    if (!g_ascii_strncasecmp(reader_skip_spaces(text->str), "totals:", strlen("totals:")))
        read_line(reader, text->str, text->str + text->len, NULL);
    else if (reader->part.totals.count && g_ascii_isalpha(*text->str))
        header_start_part(reader);
    return true;
}

static bool check_input(const Reader *reader, gzFile input, GError **error)
{
    int code;
    gzerror(input, &code);
    if (code == Z_ERRNO)
        return fail_errno(error, reader->name);
    const char *cause = code == Z_BUF_ERROR ? "the file is truncated" : zError(code);
    return code == Z_OK || fail(error, "%s: cannot unpack: %s", reader->name, cause);
}

static bool read_lines(Reader *reader, gzFile input, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int count = 1; count;) {
        size_t seen = text->len;
        count = gzread(input, g_string_set_size(text, seen + CHUNK_BYTES)->str + seen, CHUNK_BYTES);
        if (!check_input(reader, input, error))
            return false;
        if (!read_whole_lines(reader, g_string_set_size(text, seen + (size_t)count), seen, error))
            return false;
        if (has_enough(reader))
            return true;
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
    if (!reader_is_strict(reader) && !reader->parts && !reader->part.event_count)
        return reader_fail(reader, error, "the file ends with no 'events:' line");
    if (!reader_is_strict(reader) && body_awaits_call_cost(reader->body))
        return reader_fail(reader, error, "a cost line must follow 'calls='");
    header_end_part(reader);
    ending_check_file(reader, body_finish(reader));
    Profile *profile = reader->profile;
    for (guint event = 0; event < events_count(profile); event++)
        *events_total(profile, event) = reader->totals[event];
    stacks_check_total(reader);
    profile_finish(profile);
    return true;
}

static Profile *read_descriptor(int fd, const char *name, bool wants_only_header, GError **error)
{
    /* zlib passes a file that is not compressed through as it is. */
    gzFile input = fd < 0 ? NULL : gzdopen(fd, "r");
    if (!input) {
        (void)fail_errno(error, name);
        if (fd >= 0)
            close(fd);
        return NULL;
    }
    g_autoptr(Profile) profile = profile_new();
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        profile->written = profile_time(status.st_mtim);
    g_autoptr(GHashTable) texts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    Reader reader = {.profile = profile,
                     .name = name,
                     .line_number = 1,
                     .wants_only_header = wants_only_header,
                     .body = body_new(),
                     .texts = texts,
                     .links = links,
                     .nodes = nodes};
    header_start_part(&reader);
    bool is_read =
        read_lines(&reader, input, error) && (has_enough(&reader) || finish(&reader, error));
    profile->origin = reader.is_assessed        ? ORIGIN_ASSESSED_FILE
                      : reader_is_ours(&reader) ? ORIGIN_PLAIN_FILE
                                                : ORIGIN_FOREIGN_FILE;
    body_free(reader.body);
    gzclose(input);
    return is_read ? g_steal_pointer(&profile) : NULL;
}

Profile *read_callgrind_descriptor(int fd, const char *name, GError **error)
{
    return read_descriptor(fd, name, false, error);
}

Profile *read_callgrind_header(const char *path, GError **error)
{
    return read_descriptor(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), path, true, error);
}

const char *read_callgrind_name(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}

Profile *read_callgrind(const char *path, GError **error)
{
    if (g_str_equal(path, "-"))
        return read_callgrind_descriptor(dup(STDIN_FILENO), read_callgrind_name(path), error);
    /* Opened without waiting, so that a FIFO that nobody writes to reads as empty. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0)
        fcntl(fd, F_SETFL, 0);
    return read_callgrind_descriptor(fd, path, error);
}
