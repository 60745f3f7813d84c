/* Chosen functions in full, for people. */
#ifndef REPORT_WRITE_FUNCTION_H
#define REPORT_WRITE_FUNCTION_H

#include "analysis/subjects.h"

/* "NAME (OBJECT)" or "NAME (inlined)", with its costs, as a heading. */
void write_function_heading(GString *out, const Profile *profile, const Subject *subject);

/* The heading, then at most `top` each of callers, callees, inlined functions and lines. */
void write_function(GString *out, const Profile *profile, const Subject *subject, unsigned top);

#endif
