/* Ranges of addresses, which may nest or overlap, each with a number. */
#ifndef NAMES_INTERVALS_H
#define NAMES_INTERVALS_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    uint64_t start, end;
    uint32_t value;
    uint32_t outer; /* private: the index, plus one, of an earlier interval that may be open here */
} Interval;

/* An array of Interval. Add them in order of value, and call intervals_sort before finding. */
GArray *intervals_new(void);
void intervals_add(GArray *intervals, uint64_t start, uint64_t end, uint32_t value);

/* Of intervals with one start, intervals_find gives the one with the lowest value, or the highest.
 */
typedef enum {
    LOWEST_WINS,
    HIGHEST_WINS
} IntervalTie;

void intervals_sort(GArray *intervals, IntervalTie tie);

/* Of those that hold `address`, the one that starts last; or NULL. */
const Interval *intervals_find(const GArray *intervals, uint64_t address);

/* After intervals_find: the others that hold `address`, one by one. */
const Interval *intervals_next(const GArray *intervals, const Interval *found, uint64_t address);

#endif
