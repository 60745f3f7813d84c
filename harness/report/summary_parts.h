/* The parts that the summary of one profile shares with the summary of several. */
#ifndef REPORT_SUMMARY_PARTS_H
#define REPORT_SUMMARY_PARTS_H

#include "profile/profile.h"

/* `top` functions, and half as many source lines and libraries. */
void summary_append_tables(GString *out, const Profile *profile, unsigned top);

/* One line with the totals of the events that are not shown, an array of EventTotal. */
void summary_append_events(GString *out, const GArray *other_events);

/* The lines on -z now and start-up, and the one on lazy binds that gives the total. */
void summary_append_totals(GString *out, const Profile *profile);

/* "instructions", or the name of the event. */
const char *summary_unit(const Profile *profile);

#endif
