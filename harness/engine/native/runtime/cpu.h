/* For --cpu: one made-up processor for each x86-64 level, the same on every machine. */
#ifndef ENGINE_NATIVE_RUNTIME_CPU_H
#define ENGINE_NATIVE_RUNTIME_CPU_H

#include <stdint.h>

enum {
    CPU_BASELINE_FEATURES = 0x078bfbff /* %edx of leaf 1: from the FPU up to SSE2 */
};

/* Each takes the program's registers, by number. */
void cpu_serve_cpuid(uint64_t *registers);
void cpu_serve_xgetbv(uint64_t *registers);

/* The bits of XCR0. */
uint32_t cpu_state_components(void);

#endif
