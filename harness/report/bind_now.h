/* What binding every function at start-up would cost. */
#ifndef REPORT_BIND_NOW_H
#define REPORT_BIND_NOW_H

#include "engine/profile.h"

/* Adds the estimate to a measured `linking`, if the run has a start-up and binds to go by. */
void bind_now_estimate(Profile *profile);

#endif
