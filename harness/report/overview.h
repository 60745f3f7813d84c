/* One summary of several profiles, such as those of a process tree. */
#ifndef REPORT_OVERVIEW_H
#define REPORT_OVERVIEW_H

#include "analysis/hot_spots.h"

typedef struct Overview Overview;

/* It shows `top` functions, by self cost unless overview_set_order says otherwise. */
Overview *overview_new(unsigned top);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

void overview_set_order(Overview *overview, Order order);

/* Keeps a line on the profile, and adds its functions to the sums; it may be freed afterwards. */
void overview_add(Overview *overview, const Profile *profile, const char *path);

/* The summary of their sum, with a line for each program. For one profile, its own summary. */
GString *overview_text(const Overview *overview);

/* Escapes a command, and cuts a long one, but never within the program's path. */
char *overview_short_command(const char *command);

#endif
