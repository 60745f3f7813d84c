/* Writes Callgrind's format, version 1, with the additions of format.h. */
#ifndef PROFILE_WRITE_CALLGRIND_H
#define PROFILE_WRITE_CALLGRIND_H

#include "profile/profile.h"

GString *write_callgrind(const Profile *profile);

typedef struct {
    bool spells_out_names; /* as with Callgrind's --compress-strings=no */
    bool is_appended;      /* to a file that has an earlier part, and so has the file's header */
} WriteStyle;

/* Stacks refer to functions by number, so a profile that has them cannot spell out its names. */
GString *write_callgrind_in_style(const Profile *profile, WriteStyle style);

#endif
