#include "profile/write_callgrind.h"

#include "profile/events.h"
#include "profile/format.h"
#include "profile/inlined.h"
#include "profile/stacks.h"
#include "util/text.h"

#include <inttypes.h>

typedef struct {
    const Profile *profile;
    GString *out;
    /* The format numbers each name, and spells it out only the first time. */
    GHashTable *objects, *files; /* by text */
    GHashTable *functions;       /* by node, since KCachegrind merges those that share a number */
    GHashTable *texts;           /* for our own notes, by pointer */
    const uint64_t *called_cost; /* by node's index, then event: the sum of the calls to it */
    WriteStyle style;
} Writer;

static void append_desc(GString *out, const char *type, const char *value)
{
    if (value)
        text_append_line(out, "desc: %s: %s", type, value);
}

static void append_lineage(GString *out, const Lineage *lineage)
{
    if (lineage->run)
        text_append_line(out,
                         NOTE_PREFIX NOTE_RUN " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64
                                              " %" PRIu64 " %" PRIu64 " %" PRIu64,
                         lineage->run, lineage->process, lineage->parent, lineage->exec_number,
                         lineage->children, lineage->went_on_to_exec, lineage->files);
}

static void append_linking(GString *out, const Linking *linking)
{
    if (linking->has_startup)
        text_append_line(out, NOTE_PREFIX NOTE_STARTUP " %" PRIu64 " %" PRIu64, linking->startup,
                         linking->constructors);
    if (linking->has_binds)
        text_append_line(
            out, NOTE_PREFIX NOTE_BINDS " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64,
            linking->binds, linking->bind_cost, linking->early_binds, linking->early_bind_cost);
    if (linking->has_bind_now)
        text_append_line(out, NOTE_PREFIX NOTE_BIND_NOW " %" PRIu64 " %" PRIu64, linking->slots,
                         linking->bind_now_cost);
    for (guint i = 0; i < linking->libraries->len; i++) {
        const Library *library = &g_array_index(linking->libraries, Library, i);
        text_append_line(
            out, NOTE_PREFIX NOTE_LIBRARY " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %s",
            library->constructors, library->binds, library->bind_cost, library->slots,
            library->object);
    }
}

static void append_totals(GString *out, const char *key, const Profile *profile)
{
    g_string_append(out, key);
    for (guint event = 0; event < events_count(profile); event++)
        g_string_append_printf(out, " %" PRIu64, *events_total(profile, event));
    g_string_append_c(out, '\n');
}

static void append_file_header(GString *out, const Profile *profile)
{
    g_string_append(out, "# callgrind format\nversion: 1\ncreator: rtldsig " PACKAGE_VERSION "\n");
    g_string_append_printf(out, "pid: %d\n", profile->pid);
    if (profile->command)
        text_append_line(out, "cmd: %s", profile->command);
}

static void append_part_header(GString *out, const Profile *profile)
{
    g_string_append_printf(out, "part: %u\n", profile->part);
    if (profile->thread)
        g_string_append_printf(out, "thread: %u\n", profile->thread);

    g_string_append_c(out, '\n');
    append_desc(out, DESC_TRIGGER, profile->trigger);
    append_desc(out, DESC_THREAD_NAME, profile->thread_name);
    append_desc(out, DESC_ENGINE, profile->engine);
    append_desc(out, DESC_ENGINE_VERSION, profile->engine_version);
    append_desc(out, DESC_CPU, profile->cpu);
    append_desc(out, DESC_PARTIAL, profile->partial);
    for (guint i = 0; i < profile->warnings->len; i++) {
        const Warning *warning = &g_array_index(profile->warnings, Warning, i);
        text_append_line(out, "desc: " DESC_WARNING ": %s 0x%" PRIx64 " %s", warning->kind,
                         warning->vaddr, warning->message);
    }

    g_string_append(out, "\n" NOTE_PREFIX NOTE_ASSESSED "\n");
    append_lineage(out, &profile->lineage);
    if (profile->linker)
        text_append_line(out, NOTE_PREFIX NOTE_LINKER " %s", profile->linker);
    if (profile->outside_ms)
        text_append_line(out, NOTE_PREFIX NOTE_TIME " %" PRIu64 " %" PRIu64, profile->elapsed_ms,
                         profile->outside_ms);
    if (profile->ignores_exits)
        g_string_append(out, NOTE_PREFIX NOTE_NO_RESOLVER "\n");
    append_linking(out, &profile->linking);
    loading_append_notes(out, &profile->loading);
    g_string_append_printf(out, "\npositions: %sline\n", profile->has_addresses ? "instr " : "");
    if (profile->time_unit)
        text_append_line(out, "event: sysTime : sysTime (elapsed %s)", profile->time_unit);
    g_autoptr(GString) names = g_string_new("events:");
    for (guint event = 0; event < events_count(profile); event++)
        g_string_append_printf(names, " %s", events_name(profile, event));
    text_append_line(out, "%s", names->str);
    append_totals(out, "summary:", profile);
}

/* Not printf: a large profile has millions of numbers. */
static void append_number(GString *out, uint64_t number, unsigned base, char after)
{
    char digits[sizeof "18446744073709551615"], *end = digits + sizeof digits, *at = end;
    *--at = after;
    do
        *--at = "0123456789abcdef"[number % base];
    while (number /= base);
    g_string_append_len(out, at, end - at);
}

static void append_numbered(const Writer *writer, const char *key, GHashTable *numbers,
                            const void *identity, const char *name)
{
    GString *out = writer->out;
    if (writer->style.spells_out_names) {
        text_append_line(out, "%s=%s", key, name);
        return;
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, identity));
    if (number) {
        append_number(g_string_append(g_string_append(out, key), "=("), number, 10, ')');
        g_string_append_c(out, '\n');
        return;
    }
    number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, (void *)identity, GUINT_TO_POINTER(number));
    text_append_line(out, "%s=(%u) %s", key, number, name);
}

static void append_path(const Writer *writer, const char *key, GHashTable *numbers,
                        const char *path)
{
    const char *name = path && *path ? path : "???";
    append_numbered(writer, key, numbers, name, name);
}

static void append_position(const Writer *writer, Position position, char after)
{
    if (writer->profile->has_addresses)
        append_number(g_string_append(writer->out, "0x"), position.vaddr, 16, ' ');
    append_number(writer->out, (uint64_t)MAX(position.line, 0), 10, after);
}

static void append_call(const Writer *writer, const Node *caller, const Cost *call)
{
    const Node *callee = call->callee;
    if (!g_str_equal(callee->object, caller->object))
        append_path(writer, "cob", writer->objects, callee->object);
    /*
     * Write "cfi=" only where it is needed. callgrind_annotate strips the current directory from
     * "fl=" but not from "cfi=", and then cannot tell that the two are one file.
     */
    if (g_strcmp0(callee->position.file, call->position.file) != 0)
        append_path(writer, "cfi", writer->files, callee->position.file);
    append_numbered(writer, "cfn", writer->functions, callee, callee->name);
    append_number(g_string_append(writer->out, "calls="), call->calls, 10, ' ');
    append_position(writer, callee->position, '\n');
}

static char after_event(const Writer *writer, guint event)
{
    return event + 1 < events_count(writer->profile) ? ' ' : '\n';
}

/* Without this note, a reader takes the sum of the calls to a function as its inclusive cost. */
static void append_inclusive(const Writer *writer, const Node *node)
{
    guint count = events_count(writer->profile), agreeing = 0;
    const uint64_t *called_cost = &writer->called_cost[(size_t)node->index * count];
    while (agreeing < count && called_cost[agreeing] == *events_inclusive(node, agreeing))
        agreeing++;
    if (agreeing == count)
        return;
    g_string_append(writer->out, NOTE_PREFIX NOTE_INCLUSIVE " ");
    for (guint event = 0; event < count; event++)
        append_number(writer->out, *events_inclusive(node, event), 10, after_event(writer, event));
}

static void append_node(const Writer *writer, const Node *node)
{
    GString *out = g_string_append_c(writer->out, '\n');
    const char *file = node->position.file;
    append_path(writer, "ob", writer->objects, node->object);
    append_path(writer, "fl", writer->files, file);
    append_numbered(writer, "fn", writer->functions, node, node->name);
    if (node->is_trampoline)
        g_string_append(out, NOTE_PREFIX NOTE_TRAMPOLINE "\n");
    append_inclusive(writer, node);
    const Inlined *inlined = NULL;
    for (guint i = 0; i < node->costs->len; i++) {
        const Cost *cost = node_cost(node, i);
        if (file != cost->position.file && g_strcmp0(file, cost->position.file) != 0) {
            file = cost->position.file;
            append_path(writer, g_strcmp0(file, node->position.file) ? "fi" : "fe", writer->files,
                        file);
        }
        if (inlined != cost->position.inlined) {
            inlined = cost->position.inlined;
            g_string_append(out, NOTE_PREFIX NOTE_IN " ");
            append_number(out, inlined_number(inlined), 10, '\n');
        }
        if (cost->callee)
            append_call(writer, node, cost);
        append_position(writer, cost->position, ' ');
        for (guint event = 0; event < events_count(writer->profile); event++)
            append_number(out, *events_cost(cost, event), 10, after_event(writer, event));
    }
}

/* If the text is new, this appends the line that defines it. */
static guint number_text(const Writer *writer, const char *text)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->texts, text));
    if (number || !text)
        return number;
    number = g_hash_table_size(writer->texts) + 1;
    g_hash_table_insert(writer->texts, (char *)text, GUINT_TO_POINTER(number));
    text_append_line(writer->out, NOTE_PREFIX NOTE_TEXT " %u %s", number, text);
    return number;
}

/* Leaves the line open, with a space at its end. */
static void append_note(GString *out, const char *start, const uint64_t *numbers, size_t count)
{
    g_string_append(out, start);
    for (size_t i = 0; i < count; i++)
        append_number(out, numbers[i], 10, ' ');
}

static void append_links(const Writer *writer)
{
    for (guint i = 0; i < writer->profile->links->len; i++) {
        const Inlined *link = writer->profile->links->pdata[i];
        guint name = number_text(writer, link->name), file = number_text(writer, link->file);
        uint64_t numbers[] = {link->number, name, inlined_number(link->outer), file,
                              (uint64_t)link->line};
        append_note(writer->out, NOTE_PREFIX NOTE_LINK " ", numbers, G_N_ELEMENTS(numbers));
        writer->out->str[writer->out->len - 1] = '\n';
    }
}

static void append_stacks(const Writer *writer)
{
    GString *out = writer->out;
    const GArray *contexts = writer->profile->contexts, *costs = writer->profile->context_costs;
    for (guint i = 0, next_cost = 0; i < contexts->len; i++) {
        const Context *context = &g_array_index(contexts, Context, i);
        uint64_t numbers[] = {
            context->parent == NO_CONTEXT ? 0 : i - context->parent,
            GPOINTER_TO_UINT(g_hash_table_lookup(writer->functions, context->node)),
            inlined_number(context->call.inlined),
            number_text(writer, context->call.file),
            (uint64_t)MAX(context->call.line, 0),
            context->calls};
        append_note(out, NOTE_PREFIX NOTE_CONTEXT " ", numbers, G_N_ELEMENTS(numbers));
        for (; next_cost < costs->len; next_cost++) {
            const ContextCost *cost = &g_array_index(costs, ContextCost, next_cost);
            if (cost->context != i)
                break;
            append_number(out, inlined_number(cost->inlined), 10, ' ');
            append_number(out, cost->cost, 10, ' ');
        }
        out->str[out->len - 1] = '\n';
    }
}

GString *write_callgrind(const Profile *profile)
{
    return write_callgrind_in_style(profile, (WriteStyle){0});
}

GString *write_callgrind_in_style(const Profile *profile, WriteStyle style)
{
    const GPtrArray *nodes = profile->nodes;
    g_autoptr(GHashTable) objects = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) texts = g_hash_table_new(NULL, NULL);
    size_t count = events_count(profile);
    g_autofree uint64_t *called_cost = g_new0(uint64_t, nodes->len * count);
    for (guint n = 0; n < nodes->len; n++) {
        const Node *node = nodes->pdata[n];
        for (guint i = 0; i < node->costs->len; i++) {
            const Cost *cost = node_cost(node, i);
            for (guint event = 0; cost->callee && event < count; event++)
                called_cost[cost->callee->index * count + event] += *events_cost(cost, event);
        }
    }

    Writer writer = {profile, g_string_new(NULL), objects, files, functions,
                     texts,   called_cost,        style};
    if (!style.is_appended)
        append_file_header(writer.out, profile);
    append_part_header(writer.out, profile);
    append_links(&writer);
    for (guint n = 0; n < nodes->len; n++)
        append_node(&writer, nodes->pdata[n]);
    append_stacks(&writer);
    append_totals(writer.out, "\ntotals:", profile);
    return writer.out;
}
