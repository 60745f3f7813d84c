/* The profiles in one directory, sorted into runs by their headers and names. */
#ifndef ANALYSIS_RUN_FOLDER_H
#define ANALYSIS_RUN_FOLDER_H

#include "profile/profile.h"

typedef struct {
    char *path;
    Profile *header; /* NULL if the file is no profile; `error` then says why */
    GError *error;
    char *stem;    /* the path without what a later program, a dump, a thread or gzip adds */
    char *pattern; /* the stem, with %p for the process's id */
    /* RunFile: all of the run that the folder has, this one included. Shared between them. */
    GPtrArray *run;
    bool is_first;   /* the last part of the program that the run began with; one for each thread */
    bool is_renamed; /* it is a later file of its run, but is not named like one */
} RunFile;

/* Remembers the directories that it has read, and owns their files. */
typedef GHashTable RunFolders;

RunFolders *run_folders_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunFolders, g_hash_table_unref)

typedef struct {
    GPtrArray *files;    /* RunFile, by name */
    GHashTable *by_name; /* a GPtrArray of the files that have it as path, stem or pattern */
} RunFolder;

/*
 * The regular files whose paths are `directory`, `prefix` and anything more. `directory` is empty
 * or ends with a slash. One that cannot be listed has no files.
 */
const RunFolder *run_folder_read(RunFolders *folders, const char *directory, const char *prefix);

/* Whether the program went on after this part. */
bool run_file_is_dump(const Profile *header);

#endif
