/* The state of read_callgrind, shared by the readers of header lines and of body lines. */
#ifndef PROFILE_READER_H
#define PROFILE_READER_H

#include "profile/profile.h"
#include "util/error.h"

enum {
    MOST_LINE_BYTES = 16 << 20,
    MOST_EVENTS = 256,
    MOST_POSITIONS = 3 /* instr, bb, line */
};

typedef struct {
    uint64_t values[MOST_EVENTS];
    guint count;
} Counts;

/* A header and its body. */
typedef struct {
    const char *events[MOST_EVENTS];
    guint event_count;
    guint kept_event; /* the column of the event that the profile holds */
    guint position_count;
    int line_column; /* -1 if there are no line numbers */
    uint64_t last_position[MOST_POSITIONS];
    Counts sums, summary, totals; /* the last two have no values until their lines come */
    bool has_body;
} Part;

typedef struct Body Body;

typedef struct {
    Profile *profile;
    const char *name;
    uint64_t line_number;
    Part part;
    guint parts;          /* those that have ended */
    uint64_t total;       /* of those parts, as they state it */
    GHashTable *event_at; /* by name: one more than its index in the profile's `events` */
    bool is_ours;         /* written by rtldsig */
    bool is_assessed;     /* by a release that records what assess_profile found */
    bool ends_in_totals;  /* its creator ends every part with "totals:" */
    bool has_cache_desc;  /* as Cachegrind's have, which end with "summary:" */
    bool has_unknown_key;
    Body *body;
} Reader;

/* Sets the error, with the file's name and the line's number. Returns false. */
bool reader_fail(const Reader *reader, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool reader_is_space(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *reader_skip_spaces(const char *at)
{
    while (reader_is_space(*at))
        at++;
    return at;
}

/* Reads digits, decimal or after 0x. Returns their end; NULL if there are none, or too many. */
const char *reader_digits(const char *at, uint64_t *value);

/* Reads a word that is a number, and the spaces after it. `what` is for the error. */
bool reader_number(const Reader *reader, const char **at, const char *what, uint64_t *value,
                   GError **error);

/* Reads the rest of a line, as at most `most` numbers. */
bool reader_counts(const Reader *reader, const char *at, guint most, Counts *counts,
                   GError **error);

/* Lines come with no space at either end. A "key: value" line: */
bool header_line(Reader *reader, const char *key, const char *value, GError **error);
/* One of format.h's notes, without NOTE_PREFIX: */
bool header_note(Reader *reader, const char *key, const char *value, GError **error);
void header_start_part(Reader *reader);
void header_end_part(Reader *reader);

Body *body_new(void);
void body_free(Body *body);
/* A "key=value" line: */
bool body_specification(Reader *reader, const char *key, const char *value, GError **error);
bool body_cost_line(Reader *reader, const char *line, GError **error);
bool body_note(Reader *reader, const char *key, const char *value, GError **error);
/* Whether the last line was "calls=", which a cost line must follow. */
bool body_awaits_call_cost(const Body *body);
/* Settles each node's inclusive cost. */
void body_finish(Reader *reader);

#endif
