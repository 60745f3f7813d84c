/* Extends a check of some files to the rest of their runs. */
#ifndef ANALYSIS_RUN_CHECK_H
#define ANALYSIS_RUN_CHECK_H

#include "analysis/run_files.h"

typedef struct {
    RunFolders *folders;
    GHashTable *seen;   /* paths that need no further look */
    GPtrArray *others;  /* the paths of the runs' other files */
    GPtrArray *remarks; /* lines to show */
    bool has_flawed;    /* a run lacks a file, or one of the others is damaged or partial */
    bool has_costs;     /* in one of the others */
} RunCheck;

RunCheck run_check_new(void);
void run_check_clear(RunCheck *check);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunCheck, run_check_clear)

/* The paths, with a run's files in place of a name that no file has, such as FILE for FILE-01. */
GStrv run_check_expand(RunCheck *check, char *const *paths);

/* For each of those paths, with its profile, which the caller checks. */
void run_check_add(RunCheck *check, const char *path, const Profile *profile);

/* Reads and checks the other files. */
void run_check_finish(RunCheck *check);

#endif
