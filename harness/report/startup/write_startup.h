/* What `report --startup` prints. */
#ifndef REPORT_STARTUP_WRITE_STARTUP_H
#define REPORT_STARTUP_WRITE_STARTUP_H

#include "analysis/startup/startup.h"

/* It shows `top` libraries and pieces of advice at most. */
void write_startup(GString *out, const Profile *profile, unsigned top);

/* Such as "relink libx.so with -Wl,-z,now". */
char *write_startup_action(const Advice *advice);

/* Why it saves, and what else it alters. */
char *write_startup_reason(const Advice *advice);

#endif
