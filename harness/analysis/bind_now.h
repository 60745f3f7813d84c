/* What binding every function at start-up would cost. */
#ifndef ANALYSIS_BIND_NOW_H
#define ANALYSIS_BIND_NOW_H

#include "profile/profile.h"

/* Adds the estimate to a measured `linking`, if the run has a start-up and binds to go by. */
void bind_now_estimate(Profile *profile);

#endif
