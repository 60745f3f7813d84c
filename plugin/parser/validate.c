#include "parser/validate.h"

#include "matcher/match.h"
#include "slice.h"

/*
 * The shortest real routine, m68k's, has 16 fixed bytes. Never raise these limits: users' files
 * that load today must keep loading.
 */
enum {
    MIN_FIXED_BYTES = 12,
    MIN_DISTINCT_BYTES = 6
};

int rtldsig_validate_strength(const struct rtldsig_options *host, const struct pattern *pattern)
{
    bool seen[256] = {false};
    unsigned fixed = 0, distinct = 0;
    for (struct piece_walk walk = {0}; rtldsig_pattern_walk(pattern, UINT64_MAX, &walk);) {
        for (size_t i = 0; walk.piece->kind == PIECE_REQUIRED && i < walk.piece->length; i++) {
            uint8_t value = pattern->values[walk.piece->data + i];
            if (pattern->masks[walk.piece->data + i] != 0xff)
                continue;
            fixed++;
            distinct += !seen[value];
            seen[value] = true;
        }
    }
    if (fixed >= MIN_FIXED_BYTES && distinct >= MIN_DISTINCT_BYTES)
        return 0;
    rtldsig_host_log(
        host, RTLDSIG_LOG_ERROR,
        "%s:%u: pattern %s is too weak: %u fixed bytes of %u values; it needs %u of %u",
        pattern->info.origin, pattern->info.line, pattern->info.name, fixed, distinct,
        (unsigned)MIN_FIXED_BYTES, (unsigned)MIN_DISTINCT_BYTES);
    return RTLDSIG_ERROR_WEAK;
}

struct form {
    const struct pattern *pattern;
    uint64_t absent;
    uint32_t length;
    struct piece_walk walk;
};

static bool form_advance(struct form *form)
{
    return rtldsig_pattern_walk(form->pattern, form->absent, &form->walk);
}

static uint32_t piece_end(const struct form *form)
{
    return form->walk.offset + form->walk.piece->length;
}

/* Whether the current pieces of two forms allow the same bytes where they overlap. */
static bool pieces_agree(const struct form *a, const struct form *b)
{
    if (a->walk.piece->kind == PIECE_GAP || b->walk.piece->kind == PIECE_GAP)
        return true;
    uint32_t start = a->walk.offset > b->walk.offset ? a->walk.offset : b->walk.offset;
    uint32_t end = piece_end(a) < piece_end(b) ? piece_end(a) : piece_end(b);
    size_t i = a->walk.piece->data + start - a->walk.offset;
    size_t j = b->walk.piece->data + start - b->walk.offset;
    const struct pattern *p = a->pattern, *q = b->pattern;
    for (; start + 8 <= end; start += 8, i += 8, j += 8)
        if ((word_at(p->values + i) ^ word_at(q->values + j)) & word_at(p->masks + i) &
            word_at(q->masks + j))
            return false;
    for (; start < end; start++, i++, j++)
        if ((p->values[i] ^ q->values[j]) & p->masks[i] & q->masks[j])
            return false;
    return true;
}

static bool forms_collide(struct form a, struct form b)
{
    bool more_a = form_advance(&a), more_b = form_advance(&b);
    while (more_a && more_b) {
        if (!pieces_agree(&a, &b))
            return false;
        uint32_t end_a = piece_end(&a), end_b = piece_end(&b);
        if (end_a <= end_b)
            more_a = form_advance(&a);
        if (end_b <= end_a)
            more_b = form_advance(&b);
    }
    return true;
}

enum {
    FORMS = 4
};

/*
 * Real builds switch the first optional piece (endbr) and all the others (bnd) independently.
 * Returns how many distinct forms that gives.
 */
static size_t list_forms(const struct pattern *pattern, struct form forms[FORMS])
{
    uint32_t shortest = pattern->info.min_length, longest = pattern->info.max_length;
    forms[0] = (struct form){pattern, 0, .length = longest};
    if (shortest == longest)
        return 1;
    const struct piece *first = pattern->pieces;
    while (first->kind != PIECE_OPTIONAL)
        first++;
    forms[1] = (struct form){pattern, UINT64_MAX, .length = shortest};
    forms[2] = (struct form){pattern, 1, .length = longest - first->length};
    forms[3] = (struct form){pattern, UINT64_MAX - 1, .length = shortest + first->length};
    return shortest + first->length == longest ? 2 : FORMS;
}

static bool patterns_collide(const struct pattern *a, const struct pattern *b)
{
    if (a->arch != b->arch || !slice_equals(slice_of(a->filename), slice_of(b->filename)) ||
        a->info.max_length < b->info.min_length || b->info.max_length < a->info.min_length)
        return false;
    struct form forms_a[FORMS], forms_b[FORMS];
    size_t count_a = list_forms(a, forms_a), count_b = list_forms(b, forms_b);
    for (size_t i = 0; i < count_a; i++)
        for (size_t j = 0; j < count_b; j++)
            if (forms_a[i].length == forms_b[j].length && forms_collide(forms_a[i], forms_b[j]))
                return true;
    return false;
}

int rtldsig_validate_pair(const struct rtldsig_options *host, const struct pattern *earlier,
                          const struct pattern *later)
{
    const char *cause;
    if (slice_equals(slice_of(earlier->info.name), slice_of(later->info.name)))
        cause = "the name is a duplicate";
    else if (patterns_collide(earlier, later))
        cause = "the same bytes match both";
    else
        return 0;
    rtldsig_host_log(host, RTLDSIG_LOG_ERROR, "%s:%u: pattern %s collides with %s at %s:%u: %s",
                     later->info.origin, later->info.line, later->info.name, earlier->info.name,
                     earlier->info.origin, earlier->info.line, cause);
    return RTLDSIG_ERROR_COLLISION;
}
