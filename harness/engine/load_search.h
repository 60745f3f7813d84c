/* Follows the runtime linker's search for one library after another, by the paths that it opens. */
#ifndef ENGINE_LOAD_SEARCH_H
#define ENGINE_LOAD_SEARCH_H

#include "profile/profile.h"

typedef struct LoadSearch LoadSearch;

LoadSearch *load_search_new(void);
void load_search_free(LoadSearch *search);

/* Whether `path` is another try for the file that the last failed open was for. */
bool load_search_goes_on(const LoadSearch *search, const char *path);

/* `cost` is that since the linker's last system call of note. */
void load_search_note_open(LoadSearch *search, const char *path, bool has_failed, uint64_t cost);

/* Ends the search for one file, and returns the number of its failed opens. */
uint64_t load_search_end(LoadSearch *search);

/* Adds the directories in which an open has failed or a search has ended. */
void load_search_give(const LoadSearch *search, Profile *profile);

#endif
