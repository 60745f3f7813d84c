/* The forms that a profile is written in. */
#ifndef REPORT_WRITERS_H
#define REPORT_WRITERS_H

#include "engine/profile.h"

/* Callgrind's format, version 1. */
GString *write_callgrind(const Profile *profile);

/* The hot part of the graph, for Graphviz. */
GString *write_dot(const Profile *profile);

/* A name cut down to `length` characters, and made safe to show. */
char *write_short_name(const char *name, long length);

/* A few lines for people. */
GString *write_summary(const Profile *profile);

#endif
