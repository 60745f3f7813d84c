/* From a file to a profile that is ready to show or compare. */
#ifndef ANALYSIS_LOAD_H
#define ANALYSIS_LOAD_H

#include "profile/profile.h"
#include "util/error.h"

/* Reads the file as read_callgrind does, and assesses it. */
Profile *load_profile(const char *path, GError **error);

#endif
