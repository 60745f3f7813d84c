/* Profiles as JSON. docs/report.md lists the keys. */
#ifndef REPORT_WRITE_JSON_H
#define REPORT_WRITE_JSON_H

#include "report/summary_parts.h"

#include <jansson.h>

/*
 * One line, with at most `rows.top` entries in each list of functions, edges or lines. `subjects`
 * is NULL, or an array of Subject: the only functions to list, with the edges to and from them.
 */
GString *write_json(const Profile *profile, const char *path, Rows rows, const GArray *subjects);

/* The value of the key "linking". */
json_t *write_json_linking(const Profile *profile);

json_t *write_json_count(uint64_t count);

typedef struct {
    const char *key;
    json_t *value;
} JsonField;

/* Takes over the values. */
json_t *write_json_object(const JsonField *fields, size_t count);

/* For a key that is other people's text. Takes over `value`. */
void write_json_set(json_t *object, const char *key, json_t *value);

/* `warnings` is an array of Warning. */
json_t *write_json_warnings(const GArray *warnings);

#endif
