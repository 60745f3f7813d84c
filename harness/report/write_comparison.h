/* The difference between two profiles, as text. */
#ifndef REPORT_WRITE_COMPARISON_H
#define REPORT_WRITE_COMPARISON_H

#include "analysis/comparison.h"

/* Such as "its own code", or "3 -> 9 calls of malloc". */
char *comparison_explain(const Cause *cause);

/* The causes and the `top` largest changes, for people and as a line of JSON. */
GString *write_comparison(const Comparison *comparison, unsigned top);
GString *write_comparison_json(const Comparison *comparison, unsigned top);

#endif
