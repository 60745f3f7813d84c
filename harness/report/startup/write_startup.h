/* What `report --startup` prints. */
#ifndef REPORT_STARTUP_WRITE_STARTUP_H
#define REPORT_STARTUP_WRITE_STARTUP_H

#include "analysis/startup/startup.h"

/* Each table has `top` libraries at most, and one row for the rest. */
void write_startup(GString *out, const Profile *profile, unsigned top);

/* Such as "relink libx.so with -Wl,-z,now". */
char *write_startup_action(const Advice *advice);

#endif
