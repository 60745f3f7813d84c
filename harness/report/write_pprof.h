/* pprof's format: a gzipped Profile message of its profile.proto. */
#ifndef REPORT_WRITE_PPROF_H
#define REPORT_WRITE_PPROF_H

#include "analysis/flame.h"
#include "util/output.h"

typedef struct PprofWriter PprofWriter;

PprofWriter *pprof_writer_new(Output *output);
void pprof_writer_free(PprofWriter *writer);

/* All profiles must count one event. Each may be freed afterwards. */
void pprof_writer_add(PprofWriter *writer, const Profile *profile, const Flame *flame);

/* Call it once, before the output is committed. */
void pprof_writer_finish(PprofWriter *writer);

#endif
