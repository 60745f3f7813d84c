/* What the summary of one profile shares with that of several, and with the JSON. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "profile/profile.h"

/* The self cost of one source line. */
typedef struct {
    const char *file;
    int line;
    uint64_t self;
    const Node *node; /* the function that ran most of it */
} HotLine;

/* The nodes by self cost, largest first. */
GPtrArray *summary_hot_functions(const Profile *profile);

/* HotLine, largest first. */
GArray *summary_hot_lines(const Profile *profile);

/* `top` functions, and half as many source lines and libraries. */
void summary_append_tables(GString *out, const Profile *profile, unsigned top);

/* The lines on -z now and start-up, and the one on lazy binds that gives the total. */
void summary_append_totals(GString *out, const Profile *profile);

/* "instructions", or the name of the event. */
const char *summary_unit(const Profile *profile);

#endif
