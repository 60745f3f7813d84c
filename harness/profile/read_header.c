/* Header lines, and the parts that they divide a file into. */
#include "profile/format.h"
#include "profile/reader.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const id_keys[] = {"pid", "part", "thread", NULL};
static const char *const other_keys[] = {"version",   "creator", "cmd",  "desc",           "events",
                                         "positions", "event",   "arch", "timeframe (bb)", NULL};

/*
 * As in callgrind_annotate, "summary:" is the total, and may take in costs that no line has.
 * Python's converters put the dearest function's cost there, so for them the sum can be larger.
 */
static uint64_t part_total(const Reader *reader, guint column)
{
    const Part *part = &reader->part;
    uint64_t stated = (part->summary.count ? &part->summary : &part->totals)->values[column];
    uint64_t sum = part->sums.values[column];
    return stated && reader_is_strict(reader) ? stated : MAX(stated, sum);
}

void header_end_part(Reader *reader)
{
    ending_check_part(reader);
    for (guint column = 0; column < reader->part.event_count; column++) {
        uint64_t *total = &reader->totals[reader->part.events[column]];
        *total = cost_sum(*total, part_total(reader, column));
    }
    reader->parts++;
}

void header_start_part(Reader *reader)
{
    if (reader->part.event_count)
        header_end_part(reader);
    reader->part = (Part){.position_count = 1, .line_column = 0};
}

static GStrv split_words(const char *text)
{
    GStrv words = g_strsplit_set(text, " \t", -1), kept = words;
    for (GStrv word = words; *word; word++)
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    *kept = NULL;
    return words;
}

static bool read_events(Reader *reader, const char *value, GError **error)
{
    Profile *profile = reader->profile;
    Part *part = &reader->part;
    g_auto(GStrv) names = split_words(value);
    guint count = g_strv_length(names);
    if (!count || count > MOST_EVENTS || part->event_count)
        return reader_fail(reader, error, "a part has one 'events:' line, with 1 to %d events",
                           MOST_EVENTS);
    const char *leading = events_name(profile, 0);
    guint column = 0;
    while (column < count && g_ascii_strcasecmp(names[column], leading) != 0)
        column++;
    if (column == count && reader->parts)
        return reader_fail(reader, error, "this part lacks the first part's event, %s", leading);
    if (column == count)
        events_name_leading(profile, names[column = 0]);
    part->leading_column = column;

    bool is_taken[MOST_EVENTS] = {true};
    for (column = 0; column < count; column++) {
        if (column == part->leading_column)
            continue;
        int event = events_find(profile, names[column]);
        if (event < 0 || is_taken[event])
            event = events_add(profile, names[column]);
        if (event < 0)
            return reader_fail(reader, error, "the file has more than %d events", MOST_EVENTS);
        is_taken[event] = true;
        part->events[column] = (guint8)event;
    }
    part->event_count = count;
    return true;
}

static bool read_positions(Reader *reader, const char *value, GError **error)
{
    static const char *const kinds[MOST_POSITIONS] = {"instr", "bb", "line"};
    g_auto(GStrv) words = split_words(value);
    Part *part = &reader->part;
    part->states_positions = true;
    part->position_count = 0;
    part->line_column = -1;
    for (guint i = 0; i < MOST_POSITIONS && words[part->position_count]; i++) {
        if (g_ascii_strcasecmp(words[part->position_count], kinds[i]) != 0)
            continue;
        if (g_str_equal(kinds[i], "line"))
            part->line_column = (int)part->position_count;
        part->position_count++;
    }
    return (part->position_count && !words[part->position_count]) ||
           reader_fail(reader, error, "'positions:' takes instr, bb and line, in that order");
}

static void read_creator(Reader *reader, const char *value)
{
    Profile *profile = reader->profile;
    reader->creator_part = reader->parts;
    if (g_str_has_prefix(value, "rtldsig ")) {
        reader->creator = CREATOR_RTLDSIG;
        /* A "desc:" line names the engine, except in files of the release that had only QEMU. */
        profile->engine = "qemu";
    } else if (g_str_has_prefix(value, "callgrind-")) {
        reader->creator = CREATOR_CALLGRIND;
        profile->engine = "callgrind";
        profile->engine_version = profile_text(profile, value + strlen("callgrind-"));
    } else {
        reader->creator = g_str_has_prefix(value, "xdebug") ? CREATOR_XDEBUG
                          : g_str_equal(value, "yappi")     ? CREATOR_YAPPI
                                                            : CREATOR_OTHER;
        profile->engine = profile_text(profile, value);
    }
}

/* Callgrind gives the unit only in a long name, as in "sysTime : sysTime (elapsed ms)". */
static void read_time_unit(Profile *profile, const char *value)
{
    g_autofree char *lower = g_strchomp(g_ascii_strdown(value, -1));
    char unit[3];
    if (sscanf(lower, "systime : systime (elapsed %2[muns])", unit) == 1)
        profile->time_unit = profile_text(profile, unit);
}

static bool read_version(Reader *reader, const char *value, GError **error)
{
    reader->has_version = true;
    /* Xdebug 2.0 writes this, and no "creator:". */
    if (g_str_equal(value, "0.9.6") && reader->creator == CREATOR_UNSTATED)
        reader->creator = CREATOR_XDEBUG;
    uint64_t major;
    const char *end = reader_digits(value, &major);
    return (end && major <= 1 && (!*end || *end == '.' || reader_is_space(*end))) ||
           reader_fail(reader, error, "only version 1 of the format can be read, not '%.40s'",
                       value);
}

static bool read_warning(Reader *reader, const char *value, GError **error)
{
    g_autofree char *kind = g_strndup(value, strcspn(value, " \t"));
    const char *at = reader_skip_spaces(value + strlen(kind));
    uint64_t vaddr;
    if (!reader_number(reader, &at, "a warning's address", &vaddr, error))
        return false;
    warnings_add(reader->profile->warnings, kind, vaddr, "%s", at);
    return true;
}

static bool read_desc(Reader *reader, const char *text, GError **error)
{
    Profile *profile = reader->profile;
    const struct {
        const char *type, **value;
    } fields[] = {{DESC_TRIGGER, &profile->trigger},
                  {DESC_ENGINE, &profile->engine},
                  {DESC_ENGINE_VERSION, &profile->engine_version},
                  {DESC_THREAD_NAME, &profile->thread_name},
                  {DESC_CPU, &profile->cpu},
                  {DESC_PARTIAL, &profile->partial}};
    size_t length = strcspn(text, ":");
    g_autofree char *type = g_strchomp(g_strndup(text, length));
    const char *value = reader_skip_spaces(text + length + (text[length] != '\0'));
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!g_ascii_strcasecmp(type, fields[i].type))
            *fields[i].value = profile_text(profile, value);
    if (!g_ascii_strcasecmp(type, DESC_TRIGGER)) {
        reader->part.has_trigger = true;
        reader->has_termination |= g_str_equal(value, TRIGGER_TERMINATION);
    }
    reader->has_cache_desc |= g_str_equal(type, "I1 cache");
    return !reader_is_ours(reader) || g_ascii_strcasecmp(type, DESC_WARNING) != 0 ||
           read_warning(reader, value, error);
}

static bool read_id(Reader *reader, const char *key, const char *value, GError **error)
{
    Profile *profile = reader->profile;
    uint64_t number;
    if (!reader_number(reader, &value, key, &number, error))
        return false;
    unsigned id = (unsigned)MIN(number, G_MAXINT);
    if (g_str_equal(key, "thread"))
        profile->thread = !reader->parts || profile->thread == id ? id : 0;
    else if (!reader->parts && g_str_equal(key, "part"))
        profile->part = id;
    else if (!reader->parts)
        profile->pid = (pid_t)id;
    return true;
}

/* Anyone may add keys to a header, but among costs a strange line is more likely damage. */
static bool read_unknown_key(Reader *reader, const char *key, GError **error)
{
    if (reader->part.has_body)
        return reader_fail(reader, error, "'%.40s:' is not a line of Callgrind's format", key);
    if (!reader->has_unknown_key)
        warnings_add(reader->profile->warnings, "unknown-header", 0,
                     "line %" PRIu64 ": '%.40s:' is no header line of the format, and is left out",
                     reader->line_number, key);
    reader->has_unknown_key = true;
    return true;
}

bool header_has_known_key(const char *line)
{
    const char *colon = strchr(line, ':');
    g_autofree char *key = g_ascii_strdown(line, colon ? colon - line : 0);
    return g_strv_contains(id_keys, key) || g_strv_contains(other_keys, key) ||
           g_str_equal(key, "summary") || g_str_equal(key, "totals");
}

bool header_line(Reader *reader, const char *key, const char *value, GError **error)
{
    Part *part = &reader->part;
    if (g_str_equal(key, "summary"))
        return reader_cost_row(reader, value, MOST_EVENTS, &part->summary, error);
    if (g_str_equal(key, "totals"))
        return reader_cost_row(reader, value, MOST_EVENTS, &part->totals, error);
    if (!g_strv_contains(id_keys, key) && !g_strv_contains(other_keys, key))
        return read_unknown_key(reader, key, error);

    if (part->has_body || (part->event_count && part->totals.count))
        header_start_part(reader);
    if (g_strv_contains(id_keys, key))
        return read_id(reader, key, value, error);
    if (g_str_equal(key, "version"))
        return read_version(reader, value, error);
    if (g_str_equal(key, "events"))
        return read_events(reader, value, error);
    if (g_str_equal(key, "positions"))
        return read_positions(reader, value, error);
    if (g_str_equal(key, "desc"))
        return read_desc(reader, value, error);
    if (g_str_equal(key, "event"))
        read_time_unit(reader->profile, value);
    /* Valgrind's tools may write the program's arguments as they are, newlines and all. */
    reader->is_in_command = g_str_equal(key, "cmd") && !part->event_count &&
                            (reader->creator == CREATOR_CALLGRIND || reader_is_anonymous(reader));
    if (g_str_equal(key, "creator"))
        read_creator(reader, value);
    else if (g_str_equal(key, "cmd") && !reader->profile->command)
        reader->profile->command = profile_text(reader->profile, value);
    return true;
}

/* Adds each number at `*at` to the next of `sums`, a list that ends with NULL. */
static bool add_numbers(Reader *reader, const char **at, uint64_t *const *sums, GError **error)
{
    for (uint64_t number; *sums; sums++) {
        if (!reader_number(reader, at, "a figure", &number, error))
            return false;
        **sums = cost_sum(**sums, number);
    }
    return true;
}

bool header_note(Reader *reader, const char *key, const char *value, GError **error)
{
    Profile *profile = reader->profile;
    Linking *linking = &profile->linking;
    Library library = {0};
    Lineage lineage = {0};
    bool is_library = false, is_lineage = false;
    const struct {
        const char *key;
        bool *flag;
        uint64_t *numbers[8];
    } notes[] = {
        {NOTE_ASSESSED, &reader->is_assessed, {NULL}},
        {NOTE_RUN,
         &is_lineage,
         {&lineage.run, &lineage.process, &lineage.parent, &lineage.exec_number, &lineage.children,
          &lineage.went_on_to_exec, &lineage.files}},
        {NOTE_TIME, &(bool){false}, {&profile->elapsed_ms, &profile->outside_ms}},
        {NOTE_NO_RESOLVER, &profile->ignores_exits, {NULL}},
        {NOTE_STARTUP, &linking->has_startup, {&linking->startup, &linking->constructors}},
        {NOTE_BINDS,
         &linking->has_binds,
         {&linking->binds, &linking->bind_cost, &linking->early_binds, &linking->early_bind_cost}},
        {NOTE_BIND_NOW, &linking->has_bind_now, {&linking->slots, &linking->bind_now_cost}},
        {NOTE_LIBRARY,
         &is_library,
         {&library.constructors, &library.binds, &library.bind_cost, &library.slots}}};
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        if (!g_str_equal(key, notes[i].key))
            continue;
        *notes[i].flag = true;
        if (!add_numbers(reader, &value, notes[i].numbers, error))
            return false;
    }
    if (is_library) {
        library.object = profile_text(profile, value);
        g_array_append_val(linking->libraries, library);
    } else if (is_lineage) {
        /* Files that were joined into one have no one place in a run. */
        profile->lineage = reader->parts ? (Lineage){0} : lineage;
    } else if (g_str_equal(key, NOTE_LINKER)) {
        profile->linker = profile_text(profile, value);
    }
    return loading_note(reader, key, value, error);
}
