/* A source file that a profile names, as it is on this machine now. */
#ifndef ANALYSIS_SOURCE_TEXT_H
#define ANALYSIS_SOURCE_TEXT_H

#include "profile/profile.h"

enum {
    MOST_SOURCE_BYTES = 32 << 20
};

typedef struct {
    char *bytes;
    GPtrArray *lines; /* line 1 first, with no line ends; other people's text. Empty if unread */
    char *trouble;    /* NULL, or why it is unread or may not fit the profile, to follow its path */
} SourceText;

SourceText source_text_read(const Profile *profile, const char *path);
void source_text_clear(SourceText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceText, source_text_clear)

#endif
