/* Other ways to search for the same patterns. Each finds where they start. */
#ifndef BENCH_RIVALS_H
#define BENCH_RIVALS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t value, mask;
    uint8_t optional; /* on the first byte of an optional run, its length */
} PatternByte;

/* Reads a pattern file into arrays of PatternByte. A gap becomes bytes with no mask. */
GPtrArray *rivals_read_patterns(const char *text);

typedef struct {
    const char *name;
    void *(*compile)(const GPtrArray *patterns);
    /* Appends the offset (size_t) of each match; one with optional bytes may come twice. */
    void (*scan)(void *compiled, const uint8_t *code, size_t size, GArray *starts);
} Rival;

enum {
    RIVAL_COUNT = 4
};
extern const Rival rivals[RIVAL_COUNT];

#endif
