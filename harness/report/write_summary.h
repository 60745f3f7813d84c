/* The summary of one profile, for people. */
#ifndef REPORT_WRITE_SUMMARY_H
#define REPORT_WRITE_SUMMARY_H

#include "report/summary_parts.h"

enum {
    SUMMARY_TOP = 8 /* the default of --top */
};

/*
 * Shows `rows.top` functions, half as many source lines and libraries, the cost of linking if it is
 * dear, the warnings, and whether the profile is partial. The profile must have been assessed.
 */
GString *write_summary(const Profile *profile, Rows rows);

#endif
