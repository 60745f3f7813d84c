/*
 * Tells the user's own code from library code, which here means system headers and the standard
 * libraries of C, C++, Rust and Go.
 */
#ifndef ANALYSIS_OWN_CODE_H
#define ANALYSIS_OWN_CODE_H

#include "profile/profile.h"

/* Remembers its answers, so it must not outlive the profiles that it is asked about. */
typedef struct OwnCode OwnCode;

OwnCode *own_code_new(void);
void own_code_free(OwnCode *own);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OwnCode, own_code_free)

/* `file` is the profile's text. An unknown file is not a library's. */
bool own_code_is_library_file(OwnCode *own, const char *file);

typedef struct {
    bool is_library;   /* no line in the chain is the user's; `position` is then as it was given */
    Position position; /* the innermost line that is the user's */
    const char *library; /* the library's function that was inlined at that line, or NULL */
} OwnPlace;

OwnPlace own_code_place(OwnCode *own, const Node *node, Position position);

/* Whether the function is a library's, and has none of the user's code inlined into it. */
bool own_code_is_library_function(OwnCode *own, const Node *node);

#endif
