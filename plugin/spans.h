/* Values that each cover some addresses, in order of address. Holds routines, and warnings. */
#ifndef RTLDSIG_SPANS_H
#define RTLDSIG_SPANS_H

#include "host.h"

struct span {
    uint64_t first, last;
    void *value; /* one allocation, which the list owns */
};

/* Spans are either disjoint or the same. */
struct spans {
    struct span *items;
    size_t count, capacity;
};

/* Makes room for `extra` more. Returns 0 or RTLDSIG_ERROR_MEMORY. */
int rtldsig_spans_reserve(struct spans *spans, const struct rtldsig_options *host, size_t extra);

/* Takes the value, even if it fails. NULL stands for a value that could not be allocated. */
int rtldsig_spans_insert(struct spans *spans, const struct rtldsig_options *host, uint64_t address,
                         uint64_t length, void *value);

/* Moves all of `from` into one gap of `spans`, which must have room. */
void rtldsig_spans_take(struct spans *spans, struct spans *from);

/* Frees each value that overlaps the range. */
void rtldsig_spans_forget(struct spans *spans, const struct rtldsig_options *host, uint64_t address,
                          uint64_t length);

/* The index of the first span that reaches `address` or lies past it. */
size_t rtldsig_spans_first_reaching(const struct spans *spans, uint64_t address);

/* The value that covers `address`, or NULL. */
void *rtldsig_spans_find(const struct spans *spans, uint64_t address);

void rtldsig_spans_free(struct spans *spans, const struct rtldsig_options *host);

#endif
