/* From a file to a profile that is ready to show or compare. */
#ifndef ANALYSIS_LOAD_H
#define ANALYSIS_LOAD_H

#include "profile/profile.h"
#include "util/error.h"

/*
 * Reads the file as read_callgrind does, and assesses it. Unless `event` is NULL, the file must
 * have that event, which becomes the leading one.
 */
Profile *load_profile(const char *path, const char *event, GError **error);

#endif
