/* The difference between two whole runs. */
#ifndef ANALYSIS_RUN_COMPARISON_H
#define ANALYSIS_RUN_COMPARISON_H

#include "analysis/comparison.h"
#include "analysis/run_files.h"
#include "util/error.h"

/* The processes of both runs that ran the same thing. */
typedef struct {
    const char *commands[SIDES]; /* that of the first; NULL on a side that has none */
    guint processes[SIDES];
    uint64_t totals[SIDES];
} ProgramChange;

typedef struct {
    Profile *profiles[SIDES]; /* each run as one; partial if it lacks a file */
    guint file_counts[SIDES];
    GArray *programs; /* ProgramChange, the largest first; empty if each run had only one process */
    Comparison comparison;
} RunComparison;

typedef struct {
    const char *event;                    /* as for load_profile */
    void (*on_reading)(const char *path); /* told of each file */
} RunReading;

/* A run to read: its `files`, or else the one stream at `path`. Reading corrects `files`. */
typedef struct {
    RunFiles *files;
    const char *path;
} RunSource;

/* The run as one profile, which has the warnings of its `files` too. */
Profile *run_comparison_read_one(RunSource source, const RunReading *reading, GError **error);

RunComparison *run_comparison_new(const RunSource sources[SIDES], const RunReading *reading,
                                  GError **error);
void run_comparison_free(RunComparison *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunComparison, run_comparison_free)

#endif
