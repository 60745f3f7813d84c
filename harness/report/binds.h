/* Lazy binds, one by one and summed up. */
#ifndef REPORT_BINDS_H
#define REPORT_BINDS_H

#include "trace/bind.h"

typedef struct {
    GHashTable *by_caller, *by_library; /* name -> count */
    unsigned count;
} BindSummary;

void bind_append_text(GString *out, const Bind *bind);
void bind_append_json(GString *out, const Bind *bind);

void bind_summary_init(BindSummary *summary);
void bind_summary_clear(BindSummary *summary);
void bind_summary_add(BindSummary *summary, const Bind *bind);

/* Each list has its `top` rows, and one for the rest. */
void bind_summary_append(GString *out, const BindSummary *summary, guint top);

#endif
