/* Writes a located routine as a pattern. */
#ifndef LEARN_WRITER_H
#define LEARN_WRITER_H

#include "locate/candidate.h"
#include "object/names.h"

typedef struct {
    const char *name, *source;
    const char *glibc; /* may be NULL */
} PatternLabels;

/*
 * The pattern allows what differs between builds of a release, such as a landing pad, and skips
 * most of a long body. `names` are for its comments.
 */
void writer_append_pattern(GString *out, const Code *code, const Candidate *routine,
                           const PatternLabels *labels, Names *names);

#endif
