#include "parser/parser.h"

#include "arch.h"
#include "parser/anchor.h"
#include "parser/draft.h"
#include "parser/lexer.h"
#include "parser/validate.h"

struct parser {
    struct table *table;
    size_t first_added; /* where this file's patterns start in the table */
    const struct rtldsig_options *host;
    const char *origin;
    uint32_t line;
    bool in_pattern;
    struct draft draft;
};

static const char field_keywords[FIELDS][12] = {
    [FIELD_NAME] = "pattern",      [FIELD_ARCH] = "arch",   [FIELD_SYMBOL] = "symbol",
    [FIELD_KIND] = "kind",         [FIELD_GLIBC] = "glibc", [FIELD_SOURCE] = "source",
    [FIELD_FILENAME] = "filename",
};

static int malformed(const struct parser *parser, const char *cause, struct slice word)
{
    enum {
        LONGEST_QUOTE = 60
    };
    rtldsig_host_log(parser->host, RTLDSIG_LOG_ERROR, "%s:%u: %s '%.*s'", parser->origin,
                     parser->line, cause,
                     word.length < LONGEST_QUOTE ? (int)word.length : LONGEST_QUOTE, word.start);
    return RTLDSIG_ERROR_MALFORMED;
}

static int check_limit(const struct parser *parser, const char *limit_passed)
{
    if (!limit_passed)
        return 0;
    rtldsig_host_log(parser->host, RTLDSIG_LOG_ERROR, "%s:%u: the pattern passes the limit of %s",
                     parser->origin, parser->line, limit_passed);
    return RTLDSIG_ERROR_LIMIT;
}

static int too_many(const struct parser *parser, unsigned limit, const char *unit)
{
    rtldsig_host_log(parser->host, RTLDSIG_LOG_ERROR, "%s:%u: past the limit of %u %s",
                     parser->origin, parser->line, limit, unit);
    return RTLDSIG_ERROR_LIMIT;
}

/* What the draft lacks to be a whole pattern, or NULL. */
static const char *missing_part(const struct draft *draft)
{
    for (size_t i = FIELD_ARCH; i <= FIELD_KIND; i++)
        if (!draft->fields[i].length)
            return field_keywords[i];
    if (!draft->pattern.data_size)
        return "bytes";
    return draft->pattern.exit_count || is_dispatch(&draft->pattern) ? NULL : "exit";
}

static int finish_pattern(struct parser *parser)
{
    if (!parser->in_pattern)
        return 0;
    const struct draft *draft = &parser->draft;
    const char *missing = missing_part(draft);
    if (missing) {
        rtldsig_host_log(parser->host, RTLDSIG_LOG_ERROR, "%s:%u: pattern %.*s has no %s",
                         parser->origin, draft->pattern.info.line,
                         (int)draft->fields[FIELD_NAME].length, draft->fields[FIELD_NAME].start,
                         missing);
        return RTLDSIG_ERROR_MALFORMED;
    }
    if (is_dispatch(&draft->pattern) &&
        (draft->pattern.exit_count || draft->pattern.fixup_call_offset != RTLDSIG_NO_OFFSET)) {
        rtldsig_host_log(parser->host, RTLDSIG_LOG_ERROR,
                         "%s:%u: pattern %.*s is of kind dispatch, which has no exit or fixup",
                         parser->origin, draft->pattern.info.line,
                         (int)draft->fields[FIELD_NAME].length, draft->fields[FIELD_NAME].start);
        return RTLDSIG_ERROR_MALFORMED;
    }
    struct pattern *pattern = rtldsig_draft_finish(draft, parser->host, parser->origin);
    if (!pattern || rtldsig_table_append(parser->table, parser->host, pattern) < 0)
        return RTLDSIG_ERROR_MEMORY;
    rtldsig_anchor_choose(pattern);
    return rtldsig_validate_strength(parser->host, pattern);
}

static int start_pattern(struct parser *parser)
{
    int result = finish_pattern(parser);
    if (result < 0)
        return result;
    if (parser->table->added_count - parser->first_added == RTLDSIG_MAX_PATTERNS)
        return too_many(parser, RTLDSIG_MAX_PATTERNS, "patterns in a file");
    rtldsig_draft_start(&parser->draft, parser->line);
    parser->in_pattern = true;
    return 0;
}

/* Names end up in symbol tables, logs and command lines. */
static bool is_name(struct slice text)
{
    static const char punctuation[] = {'_', '.', '-', '+', '$', '@'};
    for (size_t i = 0; i < text.length; i++) {
        int c = to_lower(text.start[i]);
        if (!(c >= 'a' && c <= 'z') && !is_digit((char)c) &&
            !memchr(punctuation, c, sizeof punctuation))
            return false;
    }
    return true;
}

static int parse_field(struct parser *parser, enum field field, struct slice value)
{
    struct draft *draft = &parser->draft;
    if (!value.length)
        return malformed(parser, "no value after", slice_of(field_keywords[field]));
    if (draft->fields[field].length)
        return malformed(parser, "the pattern already has its", slice_of(field_keywords[field]));
    if (value.length > RTLDSIG_MAX_VALUE_LENGTH)
        return too_many(parser, RTLDSIG_MAX_VALUE_LENGTH, "bytes in a value");
    draft->fields[field] = value;

    if ((field == FIELD_NAME || field == FIELD_SYMBOL || field == FIELD_FILENAME) &&
        !is_name(value))
        return malformed(parser, "a name is one word of letters, digits and _.-+$@, not", value);
    if (field == FIELD_ARCH) {
        int arch = rtldsig_arch_by_name(value);
        if (arch < 0)
            return malformed(
                parser,
                "an arch is amd64, x86, aarch64 or another that 'rtldsig patterns' lists, not",
                value);
        draft->pattern.arch = (uint8_t)arch;
    }
    if (field == FIELD_KIND) {
        if (slice_is_keyword(value, "resolve"))
            draft->pattern.info.kind = RTLDSIG_KIND_RESOLVE;
        else if (slice_is_keyword(value, "profile"))
            draft->pattern.info.kind = RTLDSIG_KIND_PROFILE;
        else if (slice_is_keyword(value, "dispatch"))
            draft->pattern.info.kind = RTLDSIG_KIND_DISPATCH;
        else
            return malformed(parser, "a kind is resolve, profile or dispatch, not", value);
    }
    return 0;
}

static int parse_format(const struct parser *parser, struct slice value)
{
    uint32_t format;
    if (!rtldsig_lexer_read_number(value, &format) || format == 0)
        return malformed(parser, "a format version is a number from 1, not", value);
    if (format > RTLDSIG_PATTERN_FORMAT)
        return malformed(parser, "a newer rtldsig is needed for format version", value);
    return 0;
}

static int parse_gap(struct parser *parser, struct slice value)
{
    uint32_t length;
    if (!rtldsig_lexer_read_number(value, &length) || length == 0)
        return malformed(parser, "skip takes a number of bytes from 1, not", value);
    if (!parser->draft.pattern.info.min_length)
        return malformed(parser, "a pattern cannot start with", slice_of("skip"));
    return check_limit(parser, rtldsig_draft_add_gap(&parser->draft, length));
}

/* `start` is the offset of the instruction, and `opcode` that of its first required byte. */
static int parse_mark(struct parser *parser, struct slice rest, uint32_t start, uint32_t opcode)
{
    struct draft *draft = &parser->draft;
    struct slice word = rtldsig_lexer_take_word(&rest);
    bool fixup = slice_is_keyword(word, "fixup");
    if (!fixup && !slice_is_keyword(word, "exit"))
        return malformed(parser, "expected a keyword or a byte (48, ?? or 48/fc), not", word);
    if (opcode == RTLDSIG_NO_OFFSET)
        return malformed(parser, "an instruction's bytes must come before", word);
    if (fixup) {
        if (rest.length)
            return malformed(parser, "nothing may follow fixup, but there is", rest);
        if (draft->pattern.fixup_call_offset != RTLDSIG_NO_OFFSET)
            return malformed(parser, "the pattern already has its", word);
        draft->pattern.fixup_call_offset = opcode;
        return 0;
    }
    bool jump = slice_is_keyword(rest, "jump");
    if (!jump && !slice_is_keyword(rest, "ret"))
        return malformed(parser, "an exit is jump or ret, not", rest);
    return check_limit(
        parser, rtldsig_draft_add_exit(draft, start, jump ? RTLDSIG_EXIT_JUMP : RTLDSIG_EXIT_RET));
}

/* Parses the bytes after a "[", and their "]". */
static int parse_optional(struct parser *parser, struct slice *rest)
{
    struct slice word;
    uint8_t value, mask, any_mask = 0;
    for (bool first = true;; first = false) {
        word = rtldsig_lexer_take_word(rest);
        if (!rtldsig_lexer_read_byte(word, &value, &mask))
            break;
        const char *limit =
            rtldsig_draft_add_byte(&parser->draft, PIECE_OPTIONAL, first, value, mask);
        if (limit)
            return check_limit(parser, limit);
        any_mask |= mask;
    }
    if (!slice_is_keyword(word, "]"))
        return malformed(parser, "expected a byte or a closing ], not", word);
    return any_mask ? 0 : malformed(parser, "optional bytes need a fixed bit before", word);
}

static int parse_instruction(struct parser *parser, struct slice line)
{
    struct draft *draft = &parser->draft;
    uint32_t start = draft->pattern.info.max_length, opcode = RTLDSIG_NO_OFFSET;
    int result = 0;
    while (result == 0 && line.length) {
        struct slice from_word = line, word = rtldsig_lexer_take_word(&line);
        uint8_t value, mask;
        if (slice_is_keyword(word, "[")) {
            result = parse_optional(parser, &line);
        } else if (rtldsig_lexer_read_byte(word, &value, &mask)) {
            if (opcode == RTLDSIG_NO_OFFSET)
                opcode = draft->pattern.info.max_length;
            result = check_limit(parser,
                                 rtldsig_draft_add_byte(draft, PIECE_REQUIRED, false, value, mask));
        } else {
            return parse_mark(parser, from_word, start, opcode);
        }
    }
    return result;
}

static int parse_line(struct parser *parser, struct slice line)
{
    struct slice value = line, keyword = rtldsig_lexer_take_word(&value);
    if (slice_is_keyword(keyword, "format"))
        return parse_format(parser, value);
    if (slice_is_keyword(keyword, field_keywords[FIELD_NAME])) {
        int result = start_pattern(parser);
        return result < 0 ? result : parse_field(parser, FIELD_NAME, value);
    }
    if (!parser->in_pattern)
        return malformed(parser, "expected 'pattern NAME' before", keyword);
    for (enum field field = FIELD_ARCH; field < FIELDS; field++)
        if (slice_is_keyword(keyword, field_keywords[field]))
            return parse_field(parser, field, value);
    if (slice_is_keyword(keyword, "skip"))
        return parse_gap(parser, value);
    return parse_instruction(parser, line);
}

static int validate_pairs(const struct parser *parser)
{
    struct pattern *const *added = parser->table->added;
    for (size_t later = parser->first_added; later < parser->table->added_count; later++)
        for (size_t earlier = parser->first_added; earlier < later; earlier++)
            if (rtldsig_validate_pair(parser->host, added[earlier], added[later]) < 0)
                return RTLDSIG_ERROR_COLLISION;
    return 0;
}

static int parse_file(struct parser *parser, struct slice text)
{
    parser->line = 1;
    if (text.length > RTLDSIG_MAX_FILE_SIZE)
        return too_many(parser, RTLDSIG_MAX_FILE_SIZE, "bytes in a file");
    if (memchr(text.start, 0, text.length))
        return malformed(parser, "the file has NUL bytes; save it as text in", slice_of("UTF-8"));
    for (; text.length; parser->line++) {
        struct slice line = rtldsig_lexer_take_line(&text);
        int result = line.length ? parse_line(parser, line) : 0;
        if (result < 0)
            return result;
    }
    int result = finish_pattern(parser);
    return result < 0 ? result : validate_pairs(parser);
}

int rtldsig_parser_load(struct table *table, const struct rtldsig_options *host, const char *origin,
                        const char *text, size_t length)
{
    /* Too large for the small stacks that some hosts have. */
    struct parser *parser = rtldsig_host_allocate(host, sizeof *parser);
    if (!parser)
        return RTLDSIG_ERROR_MEMORY;
    size_t count_before = table->added_count;
    parser->table = table;
    parser->first_added = count_before;
    parser->host = host;
    parser->origin = origin;
    parser->in_pattern = false;

    int result = parse_file(parser, (struct slice){text, length});
    rtldsig_host_release(host, parser);
    if (result < 0)
        rtldsig_table_truncate(table, host, count_before);
    else
        rtldsig_table_drop_unseen(table, host, count_before);
    return result < 0 ? result : (int)(table->added_count - count_before);
}
