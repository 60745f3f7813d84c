#include "rivals.h"

#include <hs/hs.h>
#include <yara.h>

static void read_line(GArray *pattern, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    guint run_start = 0;
    for (char **word = words; *word && **word != '#'; word++) {
        if (g_str_equal(*word, "skip")) {
            g_array_set_size(pattern, pattern->len + (guint)strtoul(word[1], NULL, 10));
            return;
        }
        if (**word == '[')
            run_start = pattern->len;
        const char *text = *word + (**word == '[');
        size_t length = strcspn(text, "]");
        if (length != 2 && (length != 5 || text[2] != '/'))
            continue;
        uint8_t mask = *text == '?' ? 0 : length == 5 ? (uint8_t)strtoul(text + 3, NULL, 16) : 0xff;
        g_array_append_val(pattern, ((PatternByte){(uint8_t)strtoul(text, NULL, 16), mask, 0}));
        if (text[length])
            g_array_index(pattern, PatternByte, run_start).optional =
                (uint8_t)(pattern->len - run_start);
    }
}

GPtrArray *rivals_read_patterns(const char *text)
{
    GPtrArray *patterns = g_ptr_array_new();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "pattern"))
            g_ptr_array_add(patterns, g_array_new(FALSE, TRUE, sizeof(PatternByte)));
        else if (**line == ' ')
            read_line(patterns->pdata[patterns->len - 1], *line);
    }
    return patterns;
}

static const PatternByte *bytes_of(const GArray *pattern)
{
    return (const PatternByte *)pattern->data;
}

static bool matches_at(const GArray *pattern, const uint8_t *code, size_t size)
{
    size_t at = 0;
    for (const PatternByte *byte = bytes_of(pattern); byte < bytes_of(pattern) + pattern->len;) {
        size_t run = MAX(byte->optional, 1), equal = 0;
        while (equal < run && at + equal < size &&
               (code[at + equal] & byte[equal].mask) == byte[equal].value)
            equal++;
        if (equal < run && !byte->optional)
            return false;
        at += equal == run ? run : 0;
        byte += run;
    }
    return true;
}

/* A pattern's first required bytes that have no mask. */
typedef struct {
    const GArray *pattern;
    uint8_t bytes[64];
    size_t length, lead; /* `lead` optional bytes may come before them */
} Head;

static void *compile_heads(const GPtrArray *patterns)
{
    GArray *heads = g_array_new(FALSE, FALSE, sizeof(Head));
    for (guint i = 0; i < patterns->len; i++) {
        Head head = {.pattern = patterns->pdata[i], .lead = bytes_of(patterns->pdata[i])->optional};
        for (const PatternByte *byte = bytes_of(head.pattern) + head.lead;
             head.length < sizeof head.bytes && byte->mask == 0xff && !byte->optional; byte++)
            head.bytes[head.length++] = byte->value;
        g_array_append_val(heads, head);
    }
    return heads;
}

static void verify_head(const Head *head, const uint8_t *code, size_t size, size_t at,
                        GArray *starts)
{
    size_t early = at - head->lead;
    if (at >= head->lead && matches_at(head->pattern, code + early, size - early))
        g_array_append_val(starts, early);
    else if (matches_at(head->pattern, code + at, size - at))
        g_array_append_val(starts, at);
}

static void scan_memcmp(void *compiled, const uint8_t *code, size_t size, GArray *starts)
{
    const GArray *heads = compiled;
    for (const Head *head = (Head *)heads->data; head < (Head *)heads->data + heads->len; head++)
        for (size_t at = 0; at + head->length <= size; at++)
            if (memcmp(code + at, head->bytes, head->length) == 0)
                verify_head(head, code, size, at, starts);
}

static void scan_memmem(void *compiled, const uint8_t *code, size_t size, GArray *starts)
{
    const GArray *heads = compiled;
    for (const Head *head = (Head *)heads->data; head < (Head *)heads->data + heads->len; head++)
        for (const uint8_t *at = code;
             (at = memmem(at, (size_t)(code + size - at), head->bytes, head->length)); at++)
            verify_head(head, code, size, (size_t)(at - code), starts);
}

static void append_expression(GString *out, const GArray *pattern)
{
    const PatternByte *bytes = bytes_of(pattern);
    for (guint i = 0, run_end = 0; i < pattern->len; i++) {
        if (bytes[i].optional)
            run_end = i + bytes[i].optional;
        g_string_append(out, bytes[i].optional ? "(" : "");
        if (bytes[i].mask == 0) {
            guint first = i;
            while (i + 1 < pattern->len && !bytes[i + 1].mask)
                i++;
            g_string_append_printf(out, ".{%u}", i + 1 - first);
            continue;
        }
        g_string_append(out, bytes[i].mask == 0xff ? "" : "[");
        for (unsigned value = 0; value < 256; value++)
            if ((value & bytes[i].mask) == bytes[i].value)
                g_string_append_printf(out, "\\x%02x", value);
        g_string_append(out, bytes[i].mask == 0xff ? "" : "]");
        g_string_append(out, i + 1 == run_end ? ")?" : "");
    }
}

typedef struct {
    hs_database_t *database;
    hs_scratch_t *scratch;
    const GPtrArray *patterns;
    const uint8_t *code;
    GArray *starts;
} Hyperscan;

static void *compile_hyperscan(const GPtrArray *patterns)
{
    g_autoptr(GPtrArray) expressions = g_ptr_array_new_with_free_func(g_free);
    g_autofree unsigned *flags = g_new(unsigned, patterns->len);
    g_autofree unsigned *ids = g_new(unsigned, patterns->len);
    for (guint i = 0; i < patterns->len; i++) {
        GString *expression = g_string_new(NULL);
        append_expression(expression, patterns->pdata[i]);
        g_ptr_array_add(expressions, g_string_free(expression, FALSE));
        flags[i] = HS_FLAG_DOTALL;
        ids[i] = i;
    }
    Hyperscan *state = g_new0(Hyperscan, 1);
    hs_compile_error_t *error;
    state->patterns = patterns;
    if (hs_compile_multi((const char *const *)expressions->pdata, flags, ids, patterns->len,
                         HS_MODE_BLOCK, NULL, &state->database, &error) != HS_SUCCESS)
        g_error("Hyperscan: %s", error->message);
    hs_alloc_scratch(state->database, &state->scratch);
    return state;
}

/* Hyperscan gives the end. Tracking starts would slow it down, so they are found from there. */
static int on_hyperscan_match(unsigned id, unsigned long long from G_GNUC_UNUSED,
                              unsigned long long end, unsigned flags G_GNUC_UNUSED, void *user)
{
    const Hyperscan *state = user;
    const GArray *pattern = state->patterns->pdata[id];
    size_t start = end - MIN(end, pattern->len);
    while (start < end && !matches_at(pattern, state->code + start, end - start))
        start++;
    g_array_append_val(state->starts, start);
    return 0;
}

static void scan_hyperscan(void *compiled, const uint8_t *code, size_t size, GArray *starts)
{
    Hyperscan *state = compiled;
    state->code = code;
    state->starts = starts;
    hs_scan(state->database, (const char *)code, (unsigned)size, 0, state->scratch,
            on_hyperscan_match, state);
}

static void *compile_yara(const GPtrArray *patterns)
{
    g_autoptr(GString) source = g_string_new("rule trampolines { strings:\n");
    for (guint i = 0; i < patterns->len; i++) {
        g_string_append_printf(source, "$p%u = /", i);
        append_expression(source, patterns->pdata[i]);
        g_string_append(source, "/s\n");
    }
    g_string_append(source, "condition: any of them }");
    YR_COMPILER *compiler;
    YR_RULES *rules;
    if (yr_initialize() || yr_compiler_create(&compiler) ||
        yr_compiler_add_string(compiler, source->str, NULL) ||
        yr_compiler_get_rules(compiler, &rules))
        g_error("YARA refused the patterns");
    yr_compiler_destroy(compiler);
    return rules;
}

static int on_yara_message(YR_SCAN_CONTEXT *context, int message, void *data, void *starts)
{
    if (message != CALLBACK_MSG_RULE_MATCHING)
        return CALLBACK_CONTINUE;
    YR_RULE *rule = data;
    YR_STRING *string;
    YR_MATCH *match;
    yr_rule_strings_foreach(rule, string)
    {
        yr_string_matches_foreach(context, string, match)
        {
            g_array_append_val(starts, ((size_t){(size_t)match->offset}));
        }
    }
    return CALLBACK_CONTINUE;
}

static void scan_yara(void *compiled, const uint8_t *code, size_t size, GArray *starts)
{
    yr_rules_scan_mem(compiled, code, size, 0, on_yara_message, starts, 0);
}

const Rival rivals[RIVAL_COUNT] = {{"hyperscan", compile_hyperscan, scan_hyperscan},
                                   {"yara", compile_yara, scan_yara},
                                   {"memmem", compile_heads, scan_memmem},
                                   {"memcmp", compile_heads, scan_memcmp}};
