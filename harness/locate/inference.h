/* Finds trampolines in a stripped file by what their code does. */
#ifndef LOCATE_INFERENCE_H
#define LOCATE_INFERENCE_H

#include "locate/candidate.h"
#include "object/unwind.h"

bool inference_is_known(const char *arch);

/* The record's start, past any padding. */
uint64_t inference_routine_start(const Code *code, const UnwindRecord *record);

/* Not on ppc64, where a symbol includes the traceback table after its code. */
bool inference_record_reaches_end(const Code *code);

/* Whether a routine's range is the one that its unwind record gives. */
bool inference_fits_record(const Code *code, const UnwindRecord *record, uint64_t vaddr,
                           uint64_t size);

/*
 * Returns the routines (Candidate) that it is sure of. Adds to `suspects` the address (uint64_t) of
 * each that takes the PLT's words but cannot be shown to jump to what it looked up.
 */
GPtrArray *inference_search(const Code *code, GArray *suspects);

#endif
