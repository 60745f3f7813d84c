/* Body lines: the names that say where costs belong, the costs, and the calls. */
#include "profile/format.h"
#include "profile/reader.h"

#include <inttypes.h>

/* What a name stands for. Its text is the profile's, so pointers can be compared. */
typedef struct {
    const char *text;
    guint id;      /* tells functions of one name apart; 0 unless the file is ours */
    bool is_inner; /* it was f'2 or deeper */
} Name;

typedef struct {
    const char *object, *file, *name;
    guint id;
    Node *node;
    uint64_t outer_cost; /* what its outermost level ran, and spent in calls */
    uint64_t stated_inclusive;
    bool has_stated_inclusive;
} Function;

struct Body {
    GHashTable *object_names, *file_names, *function_names; /* Name, by number */
    GHashTable *functions;
    const char *object, *file, *function_file;
    Name function_name;
    Function current;   /* as of the last "fn=", but only its key */
    Function *function; /* NULL until that has a cost */
    const char *called_object, *called_file;
    Name called_name;
    bool awaits_call_cost, has_inner_calls;
    uint64_t calls;
};

static const char unknown[] = "???";

static guint hash_function(const void *key)
{
    const Function *function = key;
    guint hash = g_direct_hash(function->name) * 31 + g_direct_hash(function->file);
    return (hash * 31 + g_direct_hash(function->object)) * 31 + function->id;
}

static gboolean same_function(const void *left, const void *right)
{
    const Function *a = left, *b = right;
    return a->name == b->name && a->file == b->file && a->object == b->object && a->id == b->id;
}

Body *body_new(void)
{
    Body *body = g_new0(Body, 1);
    body->object_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    body->file_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    body->function_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    body->functions = g_hash_table_new_full(hash_function, same_function, g_free, NULL);
    body->object = body->file = body->function_file = unknown;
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
    return !*text || g_str_equal(text, unknown) ? unknown : profile_text(reader->profile, text);
}

/* Callgrind writes f'2 for the second level of a recursion, and f'2'g if it separates callers. */
static Name function_name(Reader *reader, const char *text, guint number)
{
    for (const char *mark = text; !reader->is_ours && (mark = strchr(mark, '\'')); mark++) {
        const char *end = mark + 1 + strspn(mark + 1, G_CSET_DIGITS);
        if (mark == text || end == mark + 1 || (*end && *end != '\''))
            continue;
        g_autofree char *folded = g_strdup_printf("%.*s%s", (int)(mark - text), text, end);
        return (Name){intern(reader, folded), 0, true};
    }
    return (Name){intern(reader, text), reader->is_assessed ? number : 0, false};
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
        if (known)
            *name = *known;
        return known ||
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

static Function *find_function(Reader *reader, const Function *key)
{
    Function *function = g_hash_table_lookup(reader->body->functions, key);
    if (function)
        return function;
    function = g_memdup2(key, sizeof *key);
    function->node = profile_add_node(reader->profile, key->name, key->object,
                                      (Position){.file = key->file == unknown ? NULL : key->file});
    g_hash_table_add(reader->body->functions, function);
    return function;
}

/* Not made at "fn=", since a file may number all its names before it uses any. */
static Function *current_function(Reader *reader, GError **error)
{
    Body *body = reader->body;
    if (!body->current.name)
        reader_fail(reader, error, "no 'fn=' line has said which function this is in");
    else if (!body->function)
        body->function = find_function(reader, &body->current);
    return body->function;
}

static bool read_function(Reader *reader, const char *text, GError **error)
{
    Body *body = reader->body;
    if (!read_name(reader, body->function_names, text, &body->function_name, error))
        return false;
    body->file = body->function_file;
    body->current = (Function){.object = body->object,
                               .file = body->file,
                               .name = body->function_name.text,
                               .id = body->function_name.id};
    body->function = reader->is_ours ? find_function(reader, &body->current) : NULL;
    return true;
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
        return is_read;
    }
    if (g_str_equal(key, "ob"))
        return read_path(reader, body->object_names, value, &body->object, error);
    if (g_str_equal(key, "jump") || g_str_equal(key, "jcnd"))
        return read_jump(reader, value, error);
    if (g_str_equal(key, "jfi") || g_str_equal(key, "jfn"))
        return read_name(reader, key[2] == 'i' ? body->file_names : body->function_names, value,
                         &unused, error);
    return reader_fail(reader, error, "'%.40s=' is not a line of Callgrind's format", key);
}

static void add_call(Reader *reader, Function *caller, Position position, uint64_t cost)
{
    Body *body = reader->body;
    const Name *name = &body->called_name;
    Function *callee = find_function(
        reader, &(Function){.object = body->called_object ? body->called_object : body->object,
                            .file = body->called_file ? body->called_file : body->file,
                            .name = name->text,
                            .id = name->id});
    body->called_object = body->called_file = NULL;
    body->awaits_call_cost = false;
    body->has_inner_calls |= name->is_inner;
    bool is_round = callee == caller && !name->is_inner;
    if (!body->function_name.is_inner && !is_round)
        caller->outer_cost = cost_sum(caller->outer_cost, cost);
    /* Only the outermost call of a recursion carries a cost, as in the profiles that we make. */
    profile_add_cost(reader->profile, caller->node, callee->node, position, body->calls,
                     name->is_inner || (is_round && !reader->is_ours) ? 0 : cost);
}

static bool add_self_cost(Reader *reader, Position position, const Counts *costs, GError **error)
{
    Part *part = &reader->part;
    Function *function = reader->body->function;
    for (guint i = 0; i < costs->count; i++)
        part->sums.values[i] = cost_sum(part->sums.values[i], costs->values[i]);
    uint64_t cost = part->kept_event < costs->count ? costs->values[part->kept_event] : 0;
    if (cost > UINT64_MAX - reader->profile->total)
        return reader_fail(reader, error, "the costs add up to more than 2^64-1");
    if (!reader->body->function_name.is_inner)
        function->outer_cost = cost_sum(function->outer_cost, cost);
    if (cost)
        profile_add_cost(reader->profile, function->node, NULL, position, 0, cost);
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
    Counts costs;
    if (!reader_counts(reader, line, part->event_count, &costs, error))
        return false;

    uint64_t number = part->line_column < 0 ? 0 : part->last_position[part->line_column];
    Position position = {.file = body->file == unknown ? NULL : body->file,
                         .line = number <= INT_MAX ? (int)number : 0};
    if (!body->awaits_call_cost)
        return add_self_cost(reader, position, &costs, error);
    add_call(reader, function, position,
             part->kept_event < costs.count ? costs.values[part->kept_event] : 0);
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
    function->node->is_trampoline |= is_trampoline;
    function->has_stated_inclusive |= !is_trampoline;
    return is_trampoline ||
           reader_number(reader, &value, "the inclusive cost", &function->stated_inclusive, error);
}

/*
 * In our files it is the sum of the calls to it. In others, those calls leave out signals and the
 * starts of threads, so it is what the function ran and called.
 */
static uint64_t inclusive_cost(const Reader *reader, const Function *function)
{
    const Node *node = function->node;
    if (function->has_stated_inclusive)
        return function->stated_inclusive;
    if (reader->is_assessed)
        return node->inclusive;
    return MAX(reader->is_ours && node->calls ? node->inclusive : function->outer_cost, node->self);
}

void body_finish(Reader *reader)
{
    reader->profile->counts_inner_calls = !reader->is_ours && !reader->body->has_inner_calls;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reader->body->functions);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        Function *function = key;
        function->node->inclusive = inclusive_cost(reader, function);
    }
}
