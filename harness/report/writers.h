/* The forms that a profile is written in. Each takes one that was read, or else assessed. */
#ifndef REPORT_WRITERS_H
#define REPORT_WRITERS_H

#include "profile/profile.h"

enum {
    SUMMARY_TOP = 8 /* the default of --top */
};

/* The hot part of the graph, for Graphviz. */
GString *write_dot(const Profile *profile);

/*
 * A few lines for people: `top` functions, half as many source lines and libraries, the cost of
 * linking, the warnings, and whether the profile is partial.
 */
GString *write_summary(const Profile *profile, unsigned top);

#endif
