/* A row for each benchmark, and the causes of those that changed. */
#ifndef REPORT_WRITE_SUITE_H
#define REPORT_WRITE_SUITE_H

#include "analysis/run_comparison.h"

typedef enum {
    SUITE_TEXT,
    SUITE_MARKDOWN,
    SUITE_JSON
} SuiteFormat;

typedef struct {
    const char *name;
    const Profile *profiles[SIDES]; /* NULL on a side that lacks the benchmark */
    const RunComparison *run;       /* NULL unless both have it */
    const char *failure;            /* why it fails the gate, or NULL */
} SuiteRow;

typedef struct SuiteWriter SuiteWriter;

SuiteWriter *suite_writer_new(SuiteFormat format, unsigned top);
void suite_writer_free(SuiteWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SuiteWriter, suite_writer_free)

/* All that the row points to may be freed afterwards. */
void suite_writer_add(SuiteWriter *writer, const SuiteRow *row);

/* `warnings` is an array of Warning. Plain text leaves them out, for standard error to show. */
GString *suite_writer_finish(SuiteWriter *writer, const GArray *warnings);

#endif
