#include "parser/draft.h"

#include "arch.h"

#define QUOTED(token) #token
#define NUMBER(macro) QUOTED(macro)

void rtldsig_draft_start(struct draft *draft, uint32_t line)
{
    memset(draft->fields, 0, sizeof draft->fields);
    draft->pattern = (struct pattern){.info = {.size = sizeof draft->pattern.info, .line = line},
                                      .fixup_call_offset = RTLDSIG_NO_OFFSET};
}

static const char *extend(struct draft *draft, enum piece_kind kind, bool starts_piece,
                          uint32_t length)
{
    struct pattern *pattern = &draft->pattern;
    if (length > RTLDSIG_MAX_SPAN - pattern->info.max_length)
        return "a span of " NUMBER(RTLDSIG_MAX_SPAN) " bytes";
    if (kind == PIECE_OPTIONAL &&
        pattern->info.max_length - pattern->info.min_length == RTLDSIG_MAX_OPTIONAL)
        return NUMBER(RTLDSIG_MAX_OPTIONAL) " optional bytes";
    if (starts_piece || !pattern->piece_count ||
        draft->pieces[pattern->piece_count - 1].kind != kind) {
        if (pattern->piece_count == RTLDSIG_MAX_PIECES)
            return NUMBER(RTLDSIG_MAX_PIECES) " pieces";
        draft->pieces[pattern->piece_count++] =
            (struct piece){.kind = kind, .data = pattern->data_size};
    }
    draft->pieces[pattern->piece_count - 1].length += length;
    pattern->info.max_length += length;
    if (kind != PIECE_OPTIONAL)
        pattern->info.min_length += length;
    return NULL;
}

const char *rtldsig_draft_add_byte(struct draft *draft, enum piece_kind kind, bool starts_piece,
                                   uint8_t value, uint8_t mask)
{
    const char *limit = extend(draft, kind, starts_piece, 1);
    if (limit)
        return limit;
    struct pattern *pattern = &draft->pattern;
    const struct piece *piece = &draft->pieces[pattern->piece_count - 1];
    size_t index = piece->data + piece->length - 1U;
    if (index == pattern->data_size) {
        memset(draft->values + index, 0, PIECE_BLOCK);
        memset(draft->masks + index, 0, PIECE_BLOCK);
        pattern->data_size += PIECE_BLOCK;
    }
    draft->values[index] = value & mask;
    draft->masks[index] = mask;
    return NULL;
}

const char *rtldsig_draft_add_gap(struct draft *draft, uint32_t length)
{
    return extend(draft, PIECE_GAP, false, length);
}

const char *rtldsig_draft_add_exit(struct draft *draft, uint32_t offset, uint8_t kind)
{
    struct pattern *pattern = &draft->pattern;
    if (pattern->exit_count == RTLDSIG_MAX_EXITS)
        return NUMBER(RTLDSIG_MAX_EXITS) " exits";
    pattern->exit_offsets[pattern->exit_count] = (uint16_t)offset;
    pattern->exit_kinds[pattern->exit_count++] = kind;
    return NULL;
}

static void *place(char **cursor, const void *data, size_t size)
{
    void *copy = *cursor;
    if (size)
        memcpy(copy, data, size);
    *cursor += size;
    return copy;
}

static const char *place_string(char **cursor, struct slice text)
{
    const char *copy = place(cursor, text.start, text.length);
    place(cursor, "", 1);
    return copy;
}

struct pattern *rtldsig_draft_finish(const struct draft *draft, const struct rtldsig_options *host,
                                     const char *origin)
{
    size_t pieces_size = draft->pattern.piece_count * sizeof *draft->pieces;
    size_t data_size = draft->pattern.data_size;
    size_t size = sizeof(struct pattern) + pieces_size + 2 * data_size + strlen(origin) + 1;
    for (size_t i = 0; i < FIELDS; i++)
        size += draft->fields[i].length + 1;
    char *cursor = rtldsig_host_allocate(host, size);
    if (!cursor)
        return NULL;

    struct pattern *pattern = place(&cursor, &draft->pattern, sizeof *pattern);
    pattern->pieces = place(&cursor, draft->pieces, pieces_size);
    pattern->values = place(&cursor, draft->values, data_size);
    pattern->masks = place(&cursor, draft->masks, data_size);
    pattern->info.origin = place_string(&cursor, slice_of(origin));
    pattern->info.name = place_string(&cursor, draft->fields[FIELD_NAME]);
    pattern->info.symbol = place_string(&cursor, draft->fields[FIELD_SYMBOL]);
    pattern->info.glibc = place_string(&cursor, draft->fields[FIELD_GLIBC]);
    pattern->info.source = place_string(&cursor, draft->fields[FIELD_SOURCE]);
    pattern->filename = place_string(&cursor, draft->fields[FIELD_FILENAME]);
    pattern->info.arch = rtldsig_arches[pattern->arch].name;
    return pattern;
}
