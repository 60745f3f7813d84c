/* One summary of several profiles, such as those of a process tree. */
#ifndef REPORT_OVERVIEW_H
#define REPORT_OVERVIEW_H

#include "profile/profile.h"

typedef struct Overview Overview;

/* `top` is as for write_summary. */
Overview *overview_new(unsigned top);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

/* Keeps a line on the profile, and adds its functions to the sums; it may be freed afterwards. */
void overview_add(Overview *overview, const Profile *profile, const char *path);

/* The summary of their sum, with a line for each program. For one profile, its own summary. */
GString *overview_text(const Overview *overview);

#endif
