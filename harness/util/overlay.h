/* For a tool that takes one directory, where we need both the user's and our own. */
#ifndef UTIL_OVERLAY_H
#define UTIL_OVERLAY_H

#include "util/error.h"

/*
 * Makes the directories that lead to `path` under `top`, and returns the whole path. All that
 * `base` has shows in them, through links; `base` may be NULL. Nothing is written to `base`, and
 * what is already in `top` stays.
 */
char *overlay_make_way(const char *top, const char *base, const char *path, GError **error);

#endif
