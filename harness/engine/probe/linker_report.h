/* What a process tells the command of its runtime linker's system calls, with ASK_LINKER. */
#ifndef ENGINE_PROBE_LINKER_REPORT_H
#define ENGINE_PROBE_LINKER_REPORT_H

#include <stdint.h>

typedef enum {
    LINKER_HELLO,       /* before any other. The answer fills in `wanted` */
    LINKER_OPEN_FAILED, /* text: the path */
    LINKER_OPENED,      /* text: the path; descriptor: the file */
    LINKER_CLOSED,      /* `address` and `size` are of the file's first mapping; 0 if it had none */
    LINKER_PROTECTED    /* `address` has become read-only */
} LinkerStep;

typedef struct {
    uint64_t calls, cost;
} CallTotal;

typedef struct {
    uint32_t linker; /* the id of its object; 0 if nothing is to be reported */
    int32_t open, openat, mmap, mprotect, close; /* the numbers of these calls, or -1 */
} LinkerWanted;

typedef struct {
    uint32_t step, thread;
    uint64_t clock; /* the thread's */
    uint64_t address, size;
    uint64_t linker_bias;
    /* Within dlopen: the edge by which it was entered, and its count of calls. Else zeros. */
    uint64_t visit_edge, visit_number;
    /* The objects whose code called dlopen, and whose constructor did; or 0. */
    uint32_t opener, constructing;
    /* The functions that relocate an object and look up a symbol; 0 until they are known. */
    uint32_t relocator, lookup;
    CallTotal relocations, lookups, ifuncs; /* since the last LINKER_CLOSED or LINKER_PROTECTED */
    LinkerWanted wanted;
} LinkerReport;

#endif
