/* The difference between two profiles or runs, as text. */
#ifndef REPORT_WRITE_COMPARISON_H
#define REPORT_WRITE_COMPARISON_H

#include "analysis/run_comparison.h"
#include "util/table.h"

#include <jansson.h>

/* The causes and the `top` largest changes. */
GString *write_comparison(const Comparison *comparison, unsigned top);

/* The same with the programs, for people and as JSON. */
GString *write_comparison_of_runs(const RunComparison *run, unsigned top);
json_t *write_comparison_json(const RunComparison *run, unsigned top);

/* The parts that other views share. `scope` ends the line of totals. */
void write_comparison_causes(GString *out, const Comparison *comparison, unsigned top);
void write_comparison_programs(GString *out, const RunComparison *run, unsigned top);
void write_comparison_total(GString *out, const uint64_t totals[SIDES], const char *unit,
                            const char *scope);

/* Adds four cells: the change, `percent`, and the two costs. */
void comparison_add_costs(Table *table, uint64_t old_cost, uint64_t new_cost, double percent);

/* Such as "+12". */
char *comparison_signed_change(uint64_t old_cost, uint64_t new_cost);

/* Such as "3 -> 9", or "3" if they are equal. */
char *comparison_counts(uint64_t old_count, uint64_t new_count);

/* Such as "its own code", or "3 -> 9 calls of malloc". */
char *comparison_explain(const Cause *cause);

/* Its command, and its old name if that was another. */
char *comparison_program_label(const ProgramChange *program);

#endif
