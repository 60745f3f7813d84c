/* The files of one run: those of its children, later programs, dumps and threads. */
#ifndef ANALYSIS_RUN_FILES_H
#define ANALYSIS_RUN_FILES_H

#include "analysis/run_folder.h"

/* The warnings on files that would count if the run were named in another way. */
#define WARNING_PART_OF_RUN "part-of-run"
#define WARNING_POSSIBLE_CHILD "possible-child"

typedef struct {
    GPtrArray *files; /* RunFile, the run's first file first */
    GArray *warnings; /* Warning: what was left out, or had to be guessed */
    char *missing;    /* NULL, or which files are lacking, to follow "partial: " */
} RunFiles;

/*
 * `path` is a run's first file, or the name that `profile -o` was given. For any other file of a
 * run, the result has that file alone. It has none for a stream, or a file that is no profile.
 */
RunFiles run_files_find(RunFolders *folders, const char *path);

/* The same for files that all claim to be the first, of which the newest is believed. */
RunFiles run_files_gather(const GPtrArray *firsts);

/*
 * Corrects the result by the whole of its first file, or of the stream: several files that were
 * joined into one have the header of the first. After this, no `files` means that one file is all.
 */
void run_files_confirm(RunFiles *run, const Profile *first);

void run_files_clear(RunFiles *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunFiles, run_files_clear)

/* A child that did next to nothing before it went on to run another program. */
bool run_files_is_launcher(const Profile *profile);

#endif
