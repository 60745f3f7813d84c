/* Profiles as JSON. docs/report.md lists the keys. */
#ifndef REPORT_WRITE_JSON_H
#define REPORT_WRITE_JSON_H

#include "profile/profile.h"

#include <jansson.h>

/* One line, with at most `top` functions and source lines. */
GString *write_json(const Profile *profile, const char *path, unsigned top);

json_t *write_json_count(uint64_t count);

/* For a key that is other people's text. Takes over `value`. */
void write_json_set(json_t *object, const char *key, json_t *value);

/* `warnings` is an array of Warning. */
json_t *write_json_warnings(const GArray *warnings);

#endif
