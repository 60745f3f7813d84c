/* The forms that a profile is written in. */
#ifndef PROFILE_WRITERS_H
#define PROFILE_WRITERS_H

#include "profile/model.h"

/* Callgrind's format, version 1. */
GString *write_callgrind(const Model *model, char **command);

/* The hot part of the graph, for Graphviz. */
GString *write_dot(const Model *model);

/* A name cut down to `length` characters, and made safe to show. */
char *write_short_name(const char *name, long length);

/* A few lines for people. */
GString *write_summary(const Model *model, bool follows_exits);

#endif
