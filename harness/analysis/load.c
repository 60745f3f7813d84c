#include "analysis/load.h"

#include "analysis/assess.h"
#include "profile/read_callgrind.h"

Profile *load_profile(const char *path, GError **error)
{
    Profile *profile = read_callgrind(path, error);
    if (profile)
        assess_profile(profile);
    return profile;
}
