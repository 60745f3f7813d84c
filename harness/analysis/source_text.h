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
    char *why_unread;
    int64_t written; /* as a profile's */
} SourceText;

SourceText source_text_read(const char *path);
void source_text_clear(SourceText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceText, source_text_clear)

/* NULL, or why it is unread or may not fit a profile that names `line`, to follow its path. */
const char *source_text_trouble(const SourceText *text, const Profile *profile, int line);

#endif
