/* Two directories of runs, paired as benchmarks. */
#ifndef ANALYSIS_SUITE_H
#define ANALYSIS_SUITE_H

#include "analysis/matching.h"
#include "analysis/run_folder.h"
#include "util/error.h"

typedef struct {
    char *name;
    GPtrArray *firsts[SIDES]; /* RunFile, for run_files_gather; empty on a side that lacks it */
} Benchmark;

/*
 * An array of Benchmark, by name, from the directories and those within them. `warnings` gets the
 * files that were left out. A file that is no profile is an error if it has a benchmark's name.
 */
GArray *suite_find(RunFolders *folders, const char *const directories[SIDES], GArray *warnings,
                   GError **error);

#endif
