/* The hot part of a profile's call graph, for Graphviz. */
#ifndef REPORT_WRITE_DOT_H
#define REPORT_WRITE_DOT_H

#include "profile/profile.h"

GString *write_dot(const Profile *profile);

#endif
