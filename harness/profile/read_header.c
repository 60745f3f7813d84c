/* Header lines, and the parts that they divide a file into. */
#include "profile/format.h"
#include "profile/reader.h"

#include <inttypes.h>

static void mark_partial(Reader *reader, const char *why)
{
    if (!reader->profile->partial)
        reader->profile->partial = profile_text(reader->profile, why);
}

/* As callgrind_annotate has it: "summary:" may take in costs that no line has. */
static uint64_t stated_total(const Part *part, guint event)
{
    const Counts *stated = part->summary.count ? &part->summary : &part->totals;
    return stated->values[event] ? stated->values[event] : part->sums.values[event];
}

static void add_event_total(Reader *reader, const char *name, uint64_t total)
{
    GArray *events = reader->profile->events;
    guint at = GPOINTER_TO_UINT(g_hash_table_lookup(reader->event_at, name));
    if (!at) {
        at = g_array_append_vals(events, &(EventTotal){name, 0}, 1)->len;
        g_hash_table_insert(reader->event_at, (char *)name, GUINT_TO_POINTER(at));
    }
    EventTotal *event = &g_array_index(events, EventTotal, at - 1);
    event->total = cost_sum(event->total, total);
}

void header_end_part(Reader *reader)
{
    const Part *part = &reader->part;
    uint64_t sum = part->sums.values[part->kept_event];
    uint64_t totals = part->totals.values[part->kept_event];
    if (!part->totals.count &&
        (reader->ends_in_totals || (reader->has_cache_desc && !part->summary.count))) {
        g_autofree char *why =
            g_strdup_printf("the file is truncated at line %" PRIu64, reader->line_number);
        mark_partial(reader, why);
    } else if (part->totals.count && totals != sum) {
        g_autofree char *why = g_strdup_printf("the file is truncated or altered: its costs add up "
                                               "to %" PRIu64 ", but 'totals:' says %" PRIu64,
                                               sum, totals);
        mark_partial(reader, why);
    }
    for (guint i = 0; i < part->event_count; i++)
        add_event_total(reader, part->events[i], stated_total(part, i));
    reader->total = cost_sum(reader->total, stated_total(part, part->kept_event));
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
    const char *wanted = profile->event ? profile->event : "Ir";
    guint column = 0;
    while (column < count && g_ascii_strcasecmp(names[column], wanted) != 0)
        column++;
    if (column == count && reader->parts)
        return reader_fail(reader, error, "this part lacks the first part's event, %s", wanted);
    if (column == count)
        profile->event = profile_text(profile, names[column = 0]);
    part->kept_event = column;
    for (; part->event_count < count; part->event_count++)
        part->events[part->event_count] = profile_text(profile, names[part->event_count]);
    return true;
}

static bool read_positions(Reader *reader, const char *value, GError **error)
{
    static const char *const kinds[MOST_POSITIONS] = {"instr", "bb", "line"};
    g_auto(GStrv) words = split_words(value);
    Part *part = &reader->part;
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
    reader->is_ours = g_str_has_prefix(value, "rtldsig ");
    bool is_callgrind = g_str_has_prefix(value, "callgrind-");
    reader->ends_in_totals = reader->is_ours || is_callgrind;
    /* Our files name their engine, except those of the release that had only one. */
    profile->engine = reader->is_ours ? "qemu"
                      : is_callgrind  ? "callgrind"
                                      : profile_text(profile, value);
    if (is_callgrind)
        profile->engine_version = profile_text(profile, value + strlen("callgrind-"));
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
                  {DESC_CPU, &profile->cpu},
                  {DESC_PARTIAL, &profile->partial}};
    size_t length = strcspn(text, ":");
    g_autofree char *type = g_strchomp(g_strndup(text, length));
    const char *value = reader_skip_spaces(text + length + (text[length] != '\0'));
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (!g_ascii_strcasecmp(type, fields[i].type))
            *fields[i].value = profile_text(profile, value);
    reader->has_cache_desc |= g_str_equal(type, "I1 cache");
    return !reader->is_ours || g_ascii_strcasecmp(type, DESC_WARNING) != 0 ||
           read_warning(reader, value, error);
}

static bool read_id(Reader *reader, const char *key, const char *value, GError **error)
{
    Profile *profile = reader->profile;
    uint64_t number;
    if (!reader_number(reader, &value, key, &number, error))
        return false;
    unsigned id = (unsigned)MIN(number, G_MAXINT);
    if (g_str_equal(key, "version"))
        return number <= 1 ||
               reader_fail(reader, error, "only version 1 of the format can be read, not %u", id);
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

bool header_line(Reader *reader, const char *key, const char *value, GError **error)
{
    static const char *const ids[] = {"version", "pid", "part", "thread", NULL};
    static const char *const others[] = {"creator", "cmd",  "desc",           "events", "positions",
                                         "event",   "arch", "timeframe (bb)", NULL};
    Part *part = &reader->part;
    if (g_str_equal(key, "summary"))
        return reader_counts(reader, value, MOST_EVENTS, &part->summary, error);
    if (g_str_equal(key, "totals"))
        return reader_counts(reader, value, MOST_EVENTS, &part->totals, error);
    if (!g_strv_contains(ids, key) && !g_strv_contains(others, key))
        return read_unknown_key(reader, key, error);

    if (part->has_body || (part->event_count && part->totals.count))
        header_start_part(reader);
    if (g_strv_contains(ids, key))
        return read_id(reader, key, value, error);
    if (g_str_equal(key, "events"))
        return read_events(reader, value, error);
    if (g_str_equal(key, "positions"))
        return read_positions(reader, value, error);
    if (g_str_equal(key, "desc"))
        return read_desc(reader, value, error);
    if (g_str_equal(key, "creator"))
        read_creator(reader, value);
    else if (g_str_equal(key, "cmd") && !reader->profile->command)
        reader->profile->command = profile_text(reader->profile, value);
    return true;
}

/* Adds the numbers at `*at` to the sums, of which NULL is the last. */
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
    bool is_library = false;
    const struct {
        const char *key;
        bool *flag;
        uint64_t *numbers[5];
    } notes[] = {
        {NOTE_ASSESSED, &reader->is_assessed, {NULL}},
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
    } else if (g_str_equal(key, NOTE_LINKER)) {
        profile->linker = profile_text(profile, value);
    }
    return true;
}
