/*
 * Tells whether a file was cut short. The format has no mark for the end, so this goes by what each
 * writer is known to put last:
 *
 *     Callgrind, rtldsig   "totals:", which equals the sum of the costs
 *     Cachegrind           "summary:", which equals that sum
 *     Xdebug               "summary:"
 *     pyprof2calltree      nothing, but the costs reach the "summary:" at the top
 *     pprof                the callers that cost nothing themselves
 *     yappi, and others    nothing, but each function that they mention gets its costs
 */
#include "profile/reader.h"

#include <inttypes.h>

G_GNUC_PRINTF(2, 3)
static void mark_partial(Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!reader->profile->partial)
        reader->profile->partial = profile_text(reader->profile, why);
}

static bool lacks_its_end(const Reader *reader)
{
    const Part *part = &reader->part;
    if (part->totals.count)
        return false;
    if (reader_is_strict(reader))
        return true;
    if (reader->creator == CREATOR_XDEBUG || reader_is_cachegrinds(reader))
        return part->summary.count < MAX(part->event_count, 1);
    return reader_is_pprofs(reader) && !(part->has_calls && part->has_costless_line);
}

static void mark_wrong_sum(Reader *reader, const char *key, uint64_t sum, uint64_t stated)
{
    mark_partial(reader,
                 "the file is truncated or altered: its costs add up to %" PRIu64
                 ", but '%s:' says %" PRIu64,
                 sum, key, stated);
}

void ending_check_part(Reader *reader)
{
    const Part *part = &reader->part;
    guint column = part->leading_column;
    uint64_t sum = part->sums.values[column];
    if (lacks_its_end(reader))
        mark_partial(reader, "the file is truncated at line %" PRIu64, reader->line_number);
    else if (part->totals.count && part->totals.values[column] != sum)
        mark_wrong_sum(reader, "totals", sum, part->totals.values[column]);
    else if (!part->totals.count && reader_is_cachegrinds(reader) &&
             part->summary.values[column] != sum)
        mark_wrong_sum(reader, "summary", sum, part->summary.values[column]);
}

/*
 * Python's converters give the dearest function's inclusive cost as "summary:". The sum of a whole
 * file can be far less, since Python keeps only one of the functions that share a name and a line.
 */
static bool falls_short_of_summary(const Reader *reader)
{
    const Part *part = &reader->part;
    const GPtrArray *nodes = reader->profile->nodes;
    uint64_t most = part->sums.values[part->leading_column];
    for (guint i = 0; i < nodes->len; i++)
        most = MAX(most, ((const Node *)nodes->pdata[i])->inclusive);
    uint64_t rounding = cost_sum(part->self_lines, most / 100);
    return cost_sum(most, rounding) < part->summary.values[part->leading_column];
}

void ending_check_file(Reader *reader, const char *costless)
{
    const Part *part = &reader->part;
    if (reader_is_anonymous(reader) && !part->totals.count && falls_short_of_summary(reader))
        mark_wrong_sum(reader, "summary", part->sums.values[part->leading_column],
                       part->summary.values[part->leading_column]);
    if (costless && !part->totals.count)
        mark_partial(reader,
                     "the file is truncated or altered: it names %s, and has no costs for it",
                     costless);
    /* With --combine-dumps, Callgrind adds parts under one "creator:" until the program ends. */
    if (reader->creator == CREATOR_CALLGRIND && reader->parts > 1 && !reader->creator_part &&
        part->has_trigger && !reader->has_termination)
        mark_partial(reader, "the file ends after part %u, before the program did", reader->parts);
}
