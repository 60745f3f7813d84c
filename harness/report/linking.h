/* Adds up the cost of start-up, constructors and lazy binding. */
#ifndef REPORT_LINKING_H
#define REPORT_LINKING_H

#include "engine/profile.h"

/* Sets `linking` from the trampolines and from `before_entry`, all but the estimate for -z now. */
void linking_measure(Profile *profile);

#endif
