/*
 * What the command leaves for the runtime in a program that has not yet run an instruction. It maps
 * one area: the code caches, and after them the image of the runtime and of Zydis. So every cache
 * reaches the runtime with a direct call, and the program's libraries, which Linux maps just below,
 * with a %rip-relative operand.
 */
#ifndef ENGINE_NATIVE_HANDOVER_H
#define ENGINE_NATIVE_HANDOVER_H

#include <stdint.h>

enum {
    CACHE_SIZE = 1 << 28,
    CACHE_COUNT = 5
};

#define HANDOVER_SYMBOL "handover"
#define ENTRY_SYMBOL "gate_boot"

typedef struct {
    uint64_t caches, area_size;
    uint64_t lease;
    uint64_t address, sp; /* where the program starts */
    uint64_t signal_mask; /* the program's; all signals are blocked meanwhile */
} Handover;

extern volatile Handover handover; /* in the runtime */

/* What a program hands to the next one through Question.carried. */
typedef enum {
    CARRIED_WANTS_FIXED_LAYOUT, /* it has ADDR_NO_RANDOMIZE of its own accord */
    CARRIED_SIGNAL_MASK,
    CARRIED_IGNORED_SIGNALS,
    CARRIED_HAS_LIMITS,
    CARRIED_LIMITS /* soft and hard RLIMIT_AS, then RLIMIT_DATA */
} Carried;

/* For StoreHeader.cpu_level. */
typedef enum {
    CPU_NATIVE,
    CPU_V1,
    CPU_V2,
    CPU_V3,
    CPU_V4,
    CPU_VALGRIND /* what Valgrind shows a program on a processor with AVX2 */
} CpuLevel;

#define CPU_LEVEL_NAMES                                                                            \
    {                                                                                              \
        "native", "x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4", "valgrind"                      \
    }

#endif
