/* Body lines: the names that say where costs belong, the costs, and the calls. */
#include "profile/format.h"
#include "profile/function_set.h"
#include "profile/reader.h"
#include "profile/stacks.h"

#include <inttypes.h>

/* What a name stands for. Its text is the profile's, so pointers can be compared. */
typedef struct {
    const char *text;
    guint id;      /* tells functions of one name apart; 0 unless the file is ours */
    bool is_inner; /* it was f'2 or deeper */
} Name;

struct Body {
    GHashTable *object_names, *file_names, *function_names; /* Name, by number */
    GHashTable *functions;
    const char *object, *file, *function_file;
    Name function_name;
    Function current;   /* the key that the last "fn=" gave */
    Function *function; /* NULL until that has a cost */
    const char *called_object, *called_file;
    Name called_name;
    bool awaits_call_cost, has_inner_calls, has_lost_name;
    uint64_t calls;
};

Body *body_new(void)
{
    Body *body = g_new0(Body, 1);
    body->object_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    body->file_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    body->function_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    body->functions = function_set_new();
    body->object = body->file = body->function_file = unknown_name;
    return body;
}

void body_free(Body *body)
{
    g_hash_table_unref(body->object_names);
    g_hash_table_unref(body->file_names);
    g_hash_table_unref(body->function_names);
    g_hash_table_unref(body->functions);
    g_free(body);
}

bool body_awaits_call_cost(const Body *body)
{
    return body->awaits_call_cost;
}

static const char *intern(Reader *reader, const char *text)
{
    return !*text || g_str_equal(text, unknown_name) ? unknown_name
                                                     : profile_text(reader->profile, text);
}

/* With -call_tree, pprof writes "f [2/7]" in a call, for the second of seven contexts of f. */
static size_t length_without_context(const char *name)
{
    const char *mark = g_str_has_suffix(name, "]") ? g_strrstr(name, " [") : NULL;
    return mark && g_regex_match_simple("^ \\[\\d+/\\d+]$", mark, G_REGEX_RAW, 0)
               ? (size_t)(mark - name)
               : strlen(name);
}

/* Callgrind writes f'2 for the second level of a recursion, and f'2'g if it separates callers. */
static Name function_name(Reader *reader, const char *text, guint number)
{
    for (const char *mark = text; !reader_is_ours(reader) && (mark = strchr(mark, '\'')); mark++) {
        const char *end = mark + 1 + strspn(mark + 1, G_CSET_DIGITS);
        if (mark == text || end == mark + 1 || (*end && *end != '\''))
            continue;
        g_autofree char *folded = g_strdup_printf("%.*s%s", (int)(mark - text), text, end);
        return (Name){intern(reader, folded), 0, true};
    }
    if (reader_is_pprofs(reader)) {
        g_autofree char *plain = g_strndup(text, length_without_context(text));
        return (Name){intern(reader, plain), 0, false};
    }
    return (Name){intern(reader, text), reader->is_assessed ? number : 0, false};
}

static void warn_of_lost_name(Reader *reader, uint64_t number)
{
    if (!reader->body->has_lost_name)
        warnings_add(reader->profile->warnings, "lost-name", 0,
                     "line %" PRIu64 ": (%" PRIu64 ") has not been given a name, as happens with "
                     "--mangle-names=no; all such files and functions are shown as one unknown",
                     reader->line_number, number);
    reader->body->has_lost_name = true;
}

/* Reads "NAME", "(7) NAME", which gives it a number in `table`, or "(7)". */
static bool read_name(Reader *reader, GHashTable *table, const char *text, Name *name,
                      GError **error)
{
    uint64_t number = 0;
    bool has_number = text[0] == '(' && g_ascii_isdigit(text[1]);
    if (has_number) {
        const char *end = reader_digits(text + 1, &number);
        if (!end || *end != ')' || number > G_MAXUINT)
            return reader_fail(reader, error, "'%.40s' does not start with a name's (number)",
                               text);
        text = reader_skip_spaces(end + 1);
    }
    if (has_number && !*text) {
        const Name *known = g_hash_table_lookup(table, GUINT_TO_POINTER(number));
        *name = known ? *known : (Name){.text = unknown_name};
        if (!known && reader->creator == CREATOR_CALLGRIND) {
            warn_of_lost_name(reader, number);
            return true;
        }
        /* yappi keeps the calls to functions that it has left out, such as its own. */
        return known || reader->creator == CREATOR_YAPPI ||
               reader_fail(reader, error, "(%" PRIu64 ") has not been given a name", number);
    }
    *name = table == reader->body->function_names ? function_name(reader, text, (guint)number)
                                                  : (Name){.text = intern(reader, text)};
    if (has_number)
        g_hash_table_insert(table, GUINT_TO_POINTER(number), g_memdup2(name, sizeof *name));
    return true;
}

static bool read_path(Reader *reader, GHashTable *table, const char *text, const char **path,
                      GError **error)
{
    Name name = {0};
    if (!read_name(reader, table, text, &name, error))
        return false;
    *path = name.text;
    return true;
}

/* A function gets its node at its first cost, since a file may number names that it never uses. */
static Function *current_function(Reader *reader, GError **error)
{
    Body *body = reader->body;
    if (!body->current.name) {
        reader_fail(reader, error, "no 'fn=' line has said which function this is in");
    } else if (!body->function) {
        body->function = function_set_find(body->functions, reader->profile, &body->current);
        body->function->is_defined = true;
    }
    return body->function;
}

static bool read_function(Reader *reader, const char *text, GError **error)
{
    Body *body = reader->body;
    if (!read_name(reader, body->function_names, text, &body->function_name, error))
        return false;
    /* Python's older converters have no "fl=", and give each function's file by "fi=". */
    if (reader->has_file_line || reader_is_strict(reader))
        body->file = body->function_file;
    body->current = (Function){.object = body->object,
                               .file = body->file,
                               .name = body->function_name.text,
                               .id = body->function_name.id};
    body->function = NULL;
    reader->inlined = NULL;
    if (!reader_is_ours(reader))
        return true;
    const Function *function = current_function(reader, error);
    if (function && function->id)
        g_hash_table_insert(reader->nodes, GUINT_TO_POINTER(function->id), function->node);
    return function;
}

/* Reads one subposition, which may be relative to `*position`. */
static bool read_position(Reader *reader, const char **at, uint64_t *position, GError **error)
{
    char sign = **at;
    if (sign == '*' && (!(*at)[1] || reader_is_space((*at)[1]))) {
        *at = reader_skip_spaces(*at + 1);
        return true;
    }
    *at += sign == '+' || sign == '-';
    uint64_t number;
    if (!reader_number(reader, at, "a position", &number, error))
        return false;
    *position = sign == '+' ? *position + number : sign == '-' ? *position - number : number;
    return true;
}

/* The count of a call or jump. Where it leads is checked, and not needed. */
static bool read_association(Reader *reader, const char *at, uint64_t *count, GError **error)
{
    if (!reader_number(reader, &at, "the count", count, error))
        return false;
    for (uint64_t target = 0; *at;)
        if (!read_position(reader, &at, &target, error))
            return false;
    return true;
}

static bool read_calls(Reader *reader, const char *value, GError **error)
{
    Body *body = reader->body;
    if (!body->called_name.text)
        return reader_fail(reader, error, "no 'cfn=' line has said which function is called");
    body->awaits_call_cost = true;
    return read_association(reader, value, &body->calls, error);
}

/* The format has "jcnd=EXECUTED TAKEN", but Callgrind writes "jcnd=TAKEN/EXECUTED". */
static bool read_jump(Reader *reader, const char *value, GError **error)
{
    uint64_t count;
    const char *end = reader_digits(value, &count);
    return read_association(reader, end && *end == '/' ? end + 1 : value, &count, error);
}

static bool start_body(Reader *reader, GError **error)
{
    reader->part.has_body = true;
    return reader->part.event_count ||
           reader_fail(reader, error, "the header has ended with no 'events:' line");
}

bool body_specification(Reader *reader, const char *key, const char *value, GError **error)
{
    Body *body = reader->body;
    Name unused;
    if (!start_body(reader, error))
        return false;
    if (g_str_equal(key, "cfn"))
        return read_name(reader, body->function_names, value, &body->called_name, error);
    if (g_str_equal(key, "calls"))
        return read_calls(reader, value, error);
    if (g_str_equal(key, "cfi") || g_str_equal(key, "cfl"))
        return read_path(reader, body->file_names, value, &body->called_file, error);
    if (g_str_equal(key, "cob"))
        return read_path(reader, body->object_names, value, &body->called_object, error);
    if (g_str_equal(key, "fi") || g_str_equal(key, "fe"))
        return read_path(reader, body->file_names, value, &body->file, error);
    if (g_str_equal(key, "fn"))
        return read_function(reader, value, error);
    if (g_str_equal(key, "fl")) {
        bool is_read = read_path(reader, body->file_names, value, &body->file, error);
        body->function_file = body->file;
        reader->has_file_line = true;
        return is_read;
    }
    if (g_str_equal(key, "ob"))
        return read_path(reader, body->object_names, value, &body->object, error);
    if (g_str_equal(key, "jump") || g_str_equal(key, "jcnd"))
        return read_jump(reader, value, error);
    /* A jump's target is not kept, but its line may give a name its number. */
    if (g_str_equal(key, "jfi"))
        return read_name(reader, body->file_names, value, &unused, error);
    if (g_str_equal(key, "jfn"))
        return read_name(reader, body->function_names, value, &unused, error);
    /* With --mangle-names=no, these give the caller and the level of a recursion. We add them up.
     */
    if (g_str_equal(key, "frfn"))
        return read_name(reader, body->function_names, value, &unused, error);
    if (g_str_equal(key, "rec"))
        return true;
    /* With --dump-bbs, these announce a basic block and its line. Cost lines follow as usual. */
    if (g_str_equal(key, "bb") || g_str_equal(key, "ln"))
        return true;
    return reader_fail(reader, error, "'%.40s=' is not a line of Callgrind's format", key);
}

static void add_call(Reader *reader, Node *caller, Position position, const uint64_t *costs)
{
    static const uint64_t no_costs[MOST_EVENTS];
    Body *body = reader->body;
    Profile *profile = reader->profile;
    const Name *name = &body->called_name;
    Function key = {.object = body->called_object ? body->called_object : body->object,
                    .file = body->called_file ? body->called_file : body->file,
                    .name = name->text,
                    .id = name->id};
    Function *callee = function_set_find(body->functions, profile, &key);
    callee->has_stated_object |= body->called_object != NULL;
    callee->has_stated_file |= body->called_file != NULL;
    body->called_object = body->called_file = NULL;
    body->awaits_call_cost = false;
    body->has_inner_calls |= name->is_inner;
    reader->part.has_calls = true;

    if (reader_is_ours(reader)) {
        profile_add_entry(profile, caller, callee->node, position, body->calls, costs);
        if (!callee->has_stated_inclusive)
            profile_add_inclusive(profile, callee->node, costs);
        return;
    }
    /* Only the outermost call of a recursion carries a cost, as in the profiles that we make. */
    bool repeats_cost = callee->node == caller && !name->is_inner;
    profile_add_entry(profile, caller, callee->node, position, body->calls,
                      name->is_inner || repeats_cost ? no_costs : costs);
    if (!body->function_name.is_inner && !repeats_cost)
        profile_add_inclusive(profile, caller, costs);
}

static bool add_self_cost(Reader *reader, Node *node, Position position, const uint64_t *costs,
                          GError **error)
{
    Part *part = &reader->part;
    if (costs[0] > UINT64_MAX - reader->profile->total)
        return reader_fail(reader, error, "the costs add up to more than 2^64-1");
    bool has_cost = false;
    for (guint column = 0; column < part->event_count; column++) {
        uint64_t cost = costs[part->events[column]];
        part->sums.values[column] = cost_sum(part->sums.values[column], cost);
        has_cost |= cost != 0;
    }
    part->self_lines++;
    part->has_costless_line |= !has_cost;
    if (has_cost)
        profile_add_entry(reader->profile, node, NULL, position, 0, costs);
    if (!reader_is_ours(reader) && !reader->body->function_name.is_inner)
        profile_add_inclusive(reader->profile, node, costs);
    return true;
}

/* Reads the rest of a line into `costs`, in the order of the profile's events. */
static bool read_costs(Reader *reader, const char *at, uint64_t *costs, GError **error)
{
    CostRow row;
    if (!reader_cost_row(reader, at, reader->part.event_count, &row, error))
        return false;
    costs[0] = 0;
    if (events_count(reader->profile) > 1)
        memset(costs, 0, events_count(reader->profile) * sizeof *costs);
    for (guint column = 0; column < row.count; column++)
        costs[reader->part.events[column]] = row.values[column];
    return true;
}

bool body_cost_line(Reader *reader, const char *line, GError **error)
{
    Part *part = &reader->part;
    Body *body = reader->body;
    Function *function = start_body(reader, error) ? current_function(reader, error) : NULL;
    if (!function)
        return false;
    for (guint i = 0; i < part->position_count; i++)
        if (!read_position(reader, &line, &part->last_position[i], error))
            return false;
    uint64_t costs[MOST_EVENTS];
    if (!read_costs(reader, line, costs, error))
        return false;

    uint64_t number = part->line_column < 0 ? 0 : part->last_position[part->line_column];
    Position position = {.file = body->file == unknown_name ? NULL : body->file,
                         .line = number <= INT_MAX ? (int)number : 0,
                         .inlined = reader->inlined};
    if (!body->awaits_call_cost)
        return add_self_cost(reader, function->node, position, costs, error);
    add_call(reader, function->node, position, costs);
    return true;
}

bool body_note(Reader *reader, const char *key, const char *value, GError **error)
{
    bool is_trampoline = g_str_equal(key, NOTE_TRAMPOLINE);
    if (!is_trampoline && !g_str_equal(key, NOTE_INCLUSIVE))
        return true;
    Function *function = current_function(reader, error);
    if (!function)
        return false;
    if (is_trampoline) {
        function->node->is_trampoline = true;
        return true;
    }
    uint64_t costs[MOST_EVENTS];
    if (!read_costs(reader, value, costs, error))
        return false;
    function->has_stated_inclusive = true;
    for (guint event = 0; event < events_count(reader->profile); event++)
        *events_inclusive(function->node, event) = costs[event];
    return true;
}

/*
 * In our files, a function's inclusive cost is the sum of the calls to it. In others, those calls
 * leave out signals and the starts of threads, so it is what the function ran and called. Our
 * first release wrote no NOTE_INCLUSIVE, so there the second rule serves for what has no caller.
 */
static void settle_inclusive(const Reader *reader, Node *node)
{
    bool is_our_root = reader_is_ours(reader) && !node->calls;
    for (guint event = 0; event < events_count(reader->profile); event++) {
        uint64_t *inclusive = events_inclusive(node, event);
        for (guint i = 0; is_our_root && i < node->costs->len; i++)
            *inclusive = cost_sum(*inclusive, *events_cost(node_cost(node, i), event));
        *inclusive = MAX(*inclusive, *events_self(node, event));
    }
}

/* Of several, the first in the alphabet, so that the message is the same in every run. */
static const char *first_name(const char *a, const char *b)
{
    return a && strcmp(a, b) < 0 ? a : b;
}

static const char *find_costless(const Body *body)
{
    const char *costless = body->function ? NULL : body->current.name;
    g_autoptr(GHashTable) defined_names = g_hash_table_new(NULL, NULL);
    bool has_numbers = g_hash_table_size(body->function_names) > 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, body->functions);
    for (Function *function; g_hash_table_iter_next(&iterator, (void **)&function, NULL);)
        if (!function->is_defined && function->name != unknown_name)
            costless = first_name(costless, function->name);
        else if (has_numbers)
            g_hash_table_add(defined_names, (char *)function->name);
    /* yappi numbers all its functions at the top of the file. */
    g_hash_table_iter_init(&iterator, body->function_names);
    for (Name *name; g_hash_table_iter_next(&iterator, NULL, (void **)&name);)
        if (!g_hash_table_contains(defined_names, name->text))
            costless = first_name(costless, name->text);
    return costless;
}

const char *body_finish(Reader *reader)
{
    Profile *profile = reader->profile;
    profile->counts_inner_calls = !reader_is_ours(reader) && !reader->body->has_inner_calls;
    /* A later part by another creator can lead to nodes being merged, and stacks point to them. */
    if (!reader_is_ours(reader))
        stacks_discard(profile);
    if (!reader_is_strict(reader))
        function_set_join_callees(reader->body->functions, profile);
    if (reader_is_cachegrinds(reader) || reader_is_pprofs(reader))
        function_set_join_files(reader->body->functions, profile);
    for (guint i = 0; !reader->is_assessed && i < profile->nodes->len; i++)
        settle_inclusive(reader, profile->nodes->pdata[i]);
    return reader_is_strict(reader) ? NULL : find_costless(reader->body);
}
