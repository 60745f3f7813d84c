/* Costs by source line, for showing beside the source. source_text.h reads that. */
#ifndef ANALYSIS_ANNOTATION_H
#define ANALYSIS_ANNOTATION_H

#include "analysis/own_code.h"
#include "analysis/subjects.h"

typedef struct {
    const char *file;
    int line;
    uint64_t self;      /* with the library code that is inlined here */
    uint64_t inclusive; /* with all that is inlined here, and all that is called from here */
    /* The function called from here that cost most, or NULL. */
    const Node *callee;
    uint64_t calls; /* of `callee` */
} AnnotatedLine;

/*
 * An array of AnnotatedLine: the subject's lines, and those of the user's functions that are
 * inlined into it. The lines of one file are together and in order, and the subject's own file
 * comes first. For a real function, only its own costs are read.
 */
GArray *annotation_of_subject(OwnCode *own, const Profile *profile, const Subject *subject);

/* The same for the source files whose path, or last part of a path, matches `glob`. */
GArray *annotation_of_files(OwnCode *own, const Profile *profile, const char *glob);

#endif
