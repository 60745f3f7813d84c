/* What a command line of Valgrind's asks for, and whether our engines can do all of it. */
#ifndef CLI_VALGRIND_SETTINGS_H
#define CLI_VALGRIND_SETTINGS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *given; /* the options on the command line */
    GPtrArray *all;   /* with those of VALGRIND_OPTS and .valgrindrc before them */
    char **command;   /* the program and its arguments; may be empty */
    const char *tool;
    int verbosity;      /* 1, less one for each -q, and one more for each -v */
    char *unhonoured;   /* the first option that only the real Valgrind can honour, or NULL */
    GHashTable *values; /* by an option's name, the value that counts */
} Settings;

/* `words` are Valgrind's arguments, then NULL. They must outlive the result. */
Settings *settings_read(char **words);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* The value of --NAME=, or Callgrind's default, or NULL. */
const char *settings_text(const Settings *settings, const char *name);

static inline bool settings_flag(const Settings *settings, const char *name)
{
    return g_strcmp0(settings_text(settings, name), "yes") == 0;
}

/* Each value of an option that may be repeated, or NULL if there is none. The caller frees it. */
GPtrArray *settings_list(const Settings *settings, const char *name);

/* Whether the word is among the options, as "--version" may be. */
bool settings_has_word(const Settings *settings, const char *word);

#endif
