/* The functions and source lines of a profile that cost most. */
#ifndef ANALYSIS_HOT_SPOTS_H
#define ANALYSIS_HOT_SPOTS_H

#include "profile/profile.h"

typedef enum {
    ORDER_SELF,
    ORDER_INCLUSIVE,
    ORDER_CALLS
} Order;

/* The nodes, largest first. */
GPtrArray *hot_spots_functions(const Profile *profile, Order order);

/* The self cost of one source line. */
typedef struct {
    const char *file;
    int line;
    uint64_t self;
    /* Where the largest part of that cost ran: */
    const Node *node;
    const char *inlined; /* the inlined function that has the line, or NULL */
    const char *library; /* the library's function that the line called, or NULL */
} HotLine;

/* HotLine, largest first. Each instruction counts for its own line, and `library` is NULL. */
GArray *hot_spots_lines(const Profile *profile);

/* To build such an array: add the parts in any order. Those with no line or cost are left out. */
GHashTable *line_sums_new(void);
void line_sums_add(GHashTable *sums, HotLine part);
GArray *line_sums_sorted(GHashTable *sums);

static inline HotLine hot_line_at(const Node *node, Position position, uint64_t self)
{
    return (HotLine){
        position.file, position.line, self, node, position.inlined ? position.inlined->name : NULL,
        NULL};
}

#endif
