#include "vectors.h"

#ifdef RTLDSIG_BUILDS_AVX2
#include <cpuid.h>

static bool has_avx2(void)
{
    enum {
        SSE_AND_AVX_STATE = 6
    };
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX))
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SSE_AND_AVX_STATE) != SSE_AND_AVX_STATE)
        return false;
    __cpuid_count(7, 0, a, b, c, d);
    return b & bit_AVX2;
}

bool rtldsig_vectors_present(enum vectors *known)
{
    if (*known == VECTORS_UNKNOWN)
        *known = has_avx2() ? VECTORS_PRESENT : VECTORS_ABSENT;
    return *known == VECTORS_PRESENT;
}
#endif
