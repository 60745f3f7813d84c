/*
 * The names of generated code, from the file that a runtime writes for perf: /tmp/perf-PID.map.
 * Each line is "START SIZE NAME", in hexadecimal. The file has no times, and addresses are used
 * again.
 *
 * What stands in for time is a *mark*: how many bytes of the file had been written. An engine
 * notes the mark when a piece of code first runs, from perf_map_update or as the file's size, and
 * asks for the name when it writes the profile, after a last update. It must count code anew once
 * that has been overwritten.
 */
#ifndef NAMES_PERF_MAP_H
#define NAMES_PERF_MAP_H

#include "util/warning.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    uint64_t start, size;
    uint64_t mark; /* where its line starts */
    const char
        *name; /* other people's text: any bytes but NUL and newline. Equal names are one pointer */
} PerfMapEntry;

typedef struct PerfMap PerfMap;

/*
 * The file need not exist yet. It is refused, with a warning, unless it is a regular file of
 * `owner` with no other link, that was written after the process `started` (seconds since 1970).
 * For a process with a /tmp or ids of its own, `path` is /proc/PID/root/tmp/perf-INNER_PID.map.
 * Its directory is held open, so it can still be read after the process has ended.
 */
PerfMap *perf_map_new(const char *path, uid_t owner, time_t started);
void perf_map_free(PerfMap *map);

/* Reads the whole lines that are new, and returns the present mark. */
uint64_t perf_map_update(PerfMap *map);

/* Whether an update has found a file that can be trusted. */
bool perf_map_exists(const PerfMap *map);

/*
 * The entry for code at `address` that first ran at the mark `ran`; or NULL. It lasts as long as
 * the map. It is the last one written before then or, for a runtime that writes late, the first one
 * after. If earlier code at that address is known to have been replaced, `since` is one more than
 * the `mark` of that code's entry, which rules that entry out. Otherwise it is 0.
 */
const PerfMapEntry *perf_map_find(PerfMap *map, uint64_t address, uint64_t since, uint64_t ran);

/* An array of Warning: a file that was refused, or lines that were left out. */
const GArray *perf_map_warnings(const PerfMap *map);

/* One line on how to make a runtime write the file. */
extern const char perf_map_advice[];

#endif
