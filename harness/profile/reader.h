/* The state of read_callgrind, shared by the files that make up the reader. */
#ifndef PROFILE_READER_H
#define PROFILE_READER_H

#include "profile/events.h"
#include "util/error.h"

enum {
    MOST_LINE_BYTES = 16 << 20,
    MOST_POSITIONS = 3 /* instr, bb, line */
};

/* The numbers of one line, in the order of its part's "events:". */
typedef struct {
    uint64_t values[MOST_EVENTS];
    guint count;
} CostRow;

/* A header and its body. */
typedef struct {
    guint8 events[MOST_EVENTS]; /* by column: the event's number in the profile */
    guint event_count;
    guint leading_column;
    guint position_count;
    int line_column; /* -1 if there are no line numbers */
    uint64_t last_position[MOST_POSITIONS];
    CostRow sums, summary, totals; /* the last two have no values until their lines come */
    uint64_t self_lines;
    bool has_body, has_calls, has_costless_line;
    bool states_positions, has_trigger;
} Part;

/* What wrote the file, as its "creator:" line says. */
typedef enum {
    CREATOR_UNSTATED,
    CREATOR_RTLDSIG,
    CREATOR_CALLGRIND,
    CREATOR_XDEBUG,
    CREATOR_YAPPI,
    CREATOR_OTHER
} Creator;

typedef struct Body Body;

typedef struct {
    Profile *profile;
    const char *name;
    uint64_t line_number;
    Part part;
    guint parts;                  /* those that have ended */
    uint64_t totals[MOST_EVENTS]; /* of those parts, by event */
    Creator creator;
    guint creator_part; /* the part that had the last "creator:" line, from 0 */
    bool wants_only_header;
    bool is_assessed;   /* by a release that records what assess_profile found */
    bool is_in_command; /* "cmd:" was the last key, and its value may go on for more lines */
    bool has_version, has_cache_desc, has_file_line, has_termination, has_unknown_key;
    guint loading_notes;
    Body *body;
    GHashTable *texts, *links, *nodes; /* by the numbers that our notes use */
    const Inlined *inlined;            /* of the costs that follow */
} Reader;

static inline bool reader_is_ours(const Reader *reader)
{
    return reader->creator == CREATOR_RTLDSIG;
}

/* These two follow the format to the letter, and end every part with "totals:". */
static inline bool reader_is_strict(const Reader *reader)
{
    return reader_is_ours(reader) || reader->creator == CREATOR_CALLGRIND;
}

/* Whether the file has neither "creator:" nor "version:". */
bool reader_is_anonymous(const Reader *reader);

/* Two writers of such files. Whether it is Cachegrind's is certain only at the end of a part. */
bool reader_is_cachegrinds(const Reader *reader);
bool reader_is_pprofs(const Reader *reader);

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
bool reader_cost_row(const Reader *reader, const char *at, guint most, CostRow *row,
                     GError **error);

/* read_header.c. Here and below, lines come with no space at either end. */

/* Whether the line starts with one of the format's header keys and a colon. */
bool header_has_known_key(const char *line);
/* A "key: value" line. */
bool header_line(Reader *reader, const char *key, const char *value, GError **error);
/* One of format.h's notes, without NOTE_PREFIX. */
bool header_note(Reader *reader, const char *key, const char *value, GError **error);
void header_start_part(Reader *reader);
void header_end_part(Reader *reader);

/* read_body.c */

Body *body_new(void);
void body_free(Body *body);
/* A "key=value" line. */
bool body_specification(Reader *reader, const char *key, const char *value, GError **error);
bool body_cost_line(Reader *reader, const char *line, GError **error);
bool body_note(Reader *reader, const char *key, const char *value, GError **error);
/* Whether the last line was "calls=", which a cost line must follow. */
bool body_awaits_call_cost(const Body *body);
/* Settles the functions. Returns the name of one that the file mentions and gives no costs for. */
const char *body_finish(Reader *reader);

/* read_stacks.c */

bool stacks_note(Reader *reader, const char *key, const char *value, bool *is_known,
                 GError **error);
/* Discards the stacks, with a warning, unless they add up to the profile's total. */
void stacks_check_total(Reader *reader);

/* read_loading.c */

bool loading_note(Reader *reader, const char *key, const char *value, GError **error);

/* read_ending.c. Each marks the profile as partial if it finds that the file was cut short. */

void ending_check_part(Reader *reader);
/* After the last part. `costless` is the result of body_finish. */
void ending_check_file(Reader *reader, const char *costless);

#endif
