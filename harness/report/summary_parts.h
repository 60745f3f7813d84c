/* The parts that the summary of one profile shares with the summary of several. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "analysis/hot_spots.h"
#include "util/table.h"

enum {
    SUMMARY_NAME_LENGTH = 80
};

/* Which rows of a table to show. */
typedef struct {
    unsigned top;
    Order order;
} Rows;

/*
 * `rows.top` functions, and half as many source lines and libraries. `lines` is an array of HotLine
 * and `inlined` one of InlinedCost, both with the dearest first.
 */
void summary_append_tables(GString *out, const Profile *profile, const GArray *lines,
                           const GArray *inlined, Rows rows);

/* "FILE:LINE" without the directory, or "-" if that is not known. */
char *summary_place(const char *file, int line);

/* "NAME (OBJECT)", or "INLINED in NAME (OBJECT)" unless `inlined` is NULL. */
char *summary_label(const Node *node, const char *inlined);

/* Adds two cells: the line, and the function that it is in. */
void summary_add_line(Table *table, const HotLine *line);

/* Such as "thread 2 (worker), dump 3: warm". It is empty for a profile of a whole process. */
char *summary_scope(const Profile *profile);

/* The warnings, and whether the profile is partial. */
void summary_append_flaws(GString *out, const Profile *profile);

/* One line with the totals of the events that are not shown, an array of EventTotal. */
void summary_append_events(GString *out, const GArray *other_events);

/* The line that gives the total; before it, if linking is dear, those on -z now and start-up. */
void summary_append_totals(GString *out, const Profile *profile);

/* The lines on system calls, and on time that instructions do not show, where they apply. */
void summary_append_kernel(GString *out, const Profile *profile, const GArray *other_events);

/* The second of those as a sentence, or NULL. */
char *summary_outside(const Profile *profile, const GArray *other_events);

/* Such as "ms", if the event is the time of system calls; or NULL. */
const char *summary_time_unit(const Profile *profile, const char *event);

/* "instructions", the name of the event, or such as "ms of sysTime". */
const char *summary_unit(const Profile *profile);

#endif
