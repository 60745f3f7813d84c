/* Source with its costs, for people. */
#ifndef REPORT_WRITE_ANNOTATION_H
#define REPORT_WRITE_ANNOTATION_H

#include "analysis/annotation.h"

/*
 * `lines` is an array of AnnotatedLine. Each is shown with the few source lines around it. The
 * first line's file comes first, and then the dearest others, up to `top` in all.
 */
void write_annotation(GString *out, const Profile *profile, const GArray *lines, unsigned top);

#endif
