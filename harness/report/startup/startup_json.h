/* The start-up view as JSON. */
#ifndef REPORT_STARTUP_STARTUP_JSON_H
#define REPORT_STARTUP_STARTUP_JSON_H

#include "profile/profile.h"

#include <jansson.h>

/* Adds to the "linking" object of `report --json`, and to each of its "libraries". Returns it. */
json_t *startup_json_add(json_t *linking, const Profile *profile);

#endif
