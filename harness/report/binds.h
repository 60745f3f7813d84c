/* Lazy binds, one by one and summed up. */
#ifndef REPORT_BINDS_H
#define REPORT_BINDS_H

#include "trace/bind.h"

typedef struct {
    GHashTable *by_caller, *by_library; /* name -> count */
    unsigned count;
} Tally;

void bind_append_text(GString *out, const Bind *bind);
void bind_append_json(GString *out, const Bind *bind);

void tally_init(Tally *tally);
void tally_clear(Tally *tally);
void tally_add(Tally *tally, const Bind *bind);

/* Each list has its `top` rows, and one for the rest. */
void tally_append(GString *out, const Tally *tally, guint top);

#endif
