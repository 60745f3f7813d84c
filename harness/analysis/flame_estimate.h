/* Stacks for a profile that has none, shared out from its graph. */
#ifndef ANALYSIS_FLAME_ESTIMATE_H
#define ANALYSIS_FLAME_ESTIMATE_H

#include "analysis/flame_tree.h"

/* Adds frames, with their self costs. */
void flame_estimate(FlameTree *tree, const Profile *profile);

#endif
