/* Writes Callgrind's format, version 1, with the additions of format.h. */
#ifndef PROFILE_WRITE_CALLGRIND_H
#define PROFILE_WRITE_CALLGRIND_H

#include "profile/profile.h"

GString *write_callgrind(const Profile *profile);

#endif
