/*
 * On ARM and RISC-V, C code has no unwind records, so in a stripped file only the direct calls show
 * where functions start. Each of these adds the targets of the calls in some code, as uint64_t.
 */
#ifndef OBJECT_CALL_TARGETS_H
#define OBJECT_CALL_TARGETS_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    uint64_t vaddr, size;
} Text;

void call_targets_of_arm(Text text, GArray *targets);
void call_targets_of_riscv(Text text, GArray *targets);

#endif
