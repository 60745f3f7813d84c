/* The features that each x86-64 level adds, as cpuid reports them. */
#ifndef ENGINE_NATIVE_LEVELS_H
#define ENGINE_NATIVE_LEVELS_H

#include "engine/native/handover.h"

#include <cpuid.h>

enum {
    FAST_REP_MOVSB = 1 << 9 /* ERMS, which cpuid.h does not name */
};

typedef struct {
    uint32_t leaf_1_ecx, leaf_7_ebx, extended_ecx;
    uint32_t state_components;
} Features;

static inline Features features_of(CpuLevel level)
{
    Features features = {.state_components = 3};
    if (level >= CPU_V2) {
        features.leaf_1_ecx |=
            bit_SSE3 | bit_SSSE3 | bit_CMPXCHG16B | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT;
        features.extended_ecx |= bit_LAHF_LM;
    }
    if (level >= CPU_V3) {
        features.leaf_1_ecx |= bit_FMA | bit_MOVBE | bit_XSAVE | bit_OSXSAVE | bit_AVX | bit_F16C;
        features.leaf_7_ebx |= bit_BMI | bit_AVX2 | bit_BMI2;
        features.extended_ecx |= bit_LZCNT;
        features.state_components = 7;
    }
    if (level == CPU_VALGRIND) {
        features.leaf_1_ecx |= bit_PCLMUL | bit_AES | bit_RDRND;
        features.leaf_7_ebx |= FAST_REP_MOVSB;
    }
    if (level == CPU_V4) {
        features.leaf_7_ebx |=
            bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | (uint32_t)bit_AVX512VL;
        features.state_components = 0xe7;
    }
    return features;
}

#endif
