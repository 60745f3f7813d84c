/* Folded stacks, as flamegraph.pl, inferno and speedscope read them: "main;parse;strlen 120". */
#ifndef REPORT_WRITE_FOLDED_H
#define REPORT_WRITE_FOLDED_H

#include "analysis/flame.h"
#include "util/output.h"

/* The format has no comments, so "(estimated)" and "(partial)" are frames under all the others. */
void write_folded(Output *output, const Profile *profile, const Flame *flame);

#endif
