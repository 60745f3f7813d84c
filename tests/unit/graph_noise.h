/* Events in any order, from any bytes. */
#ifndef TESTS_GRAPH_NOISE_H
#define TESTS_GRAPH_NOISE_H

#include <stddef.h>
#include <stdint.h>

enum {
    NOISE_MOST_BYTES = 3000
};

/* Aborts unless the graph stays sound, and the short cuts give what the plain path does. */
void play_noise(const uint8_t *bytes, size_t size);

#endif
