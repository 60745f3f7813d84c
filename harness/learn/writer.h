/* Writes a located routine as a pattern. */
#ifndef LEARN_WRITER_H
#define LEARN_WRITER_H

#include "locate/candidate.h"
#include "object/names.h"

typedef struct {
    const char *name, *glibc, *source; /* the last two may be NULL */
    /* Allow what differs between builds of a release: endbr, bti, bnd. Skip most of a long body. */
    bool for_other_builds;
    Names *names; /* for the comments; may be NULL */
} PatternStyle;

void writer_append_pattern(GString *out, const Code *code, const Candidate *routine,
                           const PatternStyle *style);

/* "ARCH-LABEL-VARIANT", such as amd64-glibc2.41-xsavec. */
char *writer_pattern_name(const Code *code, const Candidate *routine, const char *label);

#endif
