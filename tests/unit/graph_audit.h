/* What must hold of a tally after any events at all. These abort if it does not. */
#ifndef TESTS_GRAPH_AUDIT_H
#define TESTS_GRAPH_AUDIT_H

#include "graph/tally.h"
#include "graph_player.h"

/* Each adds what it has read to the outcome. */
void audit_stack(const Tally *tally, Outcome *outcome);
void audit_record(const Record *record, const Tally *tally, Outcome *outcome);

#endif
