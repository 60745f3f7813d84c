/*
 * The inner loop of callers.c, which includes this file once for each size of vector. Before that
 * it defines LANES as the size, SIZED(name) as what to call a function, and TARGET as attributes.
 */
#define STRIDE ((size_t)BLOCKS_PER_STRIDE * LANES)

/* A bit for each of the LANES bytes of a comparison's result. */
TARGET static inline uint32_t SIZED(take_bits)(const void *result)
{
#if LANES == 32
    typedef char chars __attribute__((vector_size(LANES), may_alias));
    return (uint32_t)__builtin_ia32_pmovmskb256(*(const chars *)result);
#else
    typedef uint64_t quads __attribute__((vector_size(LANES), may_alias));
    if (!((*(const quads *)result)[0] | (*(const quads *)result)[1]))
        return 0;
    uint32_t bits = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        bits |= (((const uint8_t *)result)[lane] & 1U) << lane;
    return bits;
#endif
}

/* Sifts whole strides from `start`, and sets sieve->done past them. False if the search is to end.
 */
TARGET __attribute__((always_inline)) static inline bool
SIZED(sift_kind)(struct sieve *sieve, enum call_kind kind, size_t start)
{
    typedef uint8_t bytes __attribute__((vector_size(LANES), aligned(1), may_alias));
    typedef int8_t signed_bytes __attribute__((vector_size(LANES)));
    typedef uint16_t halves __attribute__((vector_size(LANES)));
    typedef uint32_t words __attribute__((vector_size(LANES)));
    const struct code code = *sieve->callers->code;
    const words opcode = (words){0} + spread(sieve, sieve->form->opcode);
    const words mask = (words){0} + spread(sieve, sieve->form->mask | sieve->low_mask);

    /* For CALL_WORD: a call of each callee, if it stood at the start of the stride. */
    halves lower = (halves)((words){0} + call_word(sieve, start, false));
    halves higher = (halves)((words){0} + call_word(sieve, start, true));
    const halves rise = (halves)((words){0} + spread(sieve, (uint8_t)in_units(sieve, LANES)));
    const halves fall = rise * BLOCKS_PER_STRIDE;
    halves ramps[BLOCKS_PER_STRIDE] = {(halves) * (const bytes *)sieve->ramp};
#pragma GCC unroll 4
    for (size_t i = 1; i < BLOCKS_PER_STRIDE; i++)
        ramps[i] = ramps[i - 1] + rise;

    /*
     * For CALL_LONG: the second byte of `bias` turns the lowest second byte that a call in the
     * stride can have into -128. A signed comparison then tests the range; x86 has no other.
     */
    uint32_t bias = (128 << 8) + 255 - displacement(sieve, start + STRIDE, sieve->lower);
    const uint32_t bias_rise = in_units(sieve, STRIDE);
    const signed_bytes range = (signed_bytes){0} + (int8_t)(second_byte_range(sieve, STRIDE) - 128);
    const size_t second_at = sieve->form->second_at;

    const uint8_t *at = code.bytes + start, *last = code.bytes + code.size - STRIDE - LONGEST_CALL;
    for (; at <= last; at += STRIDE, lower -= fall, higher -= fall, bias += bias_rise) {
        words passed[BLOCKS_PER_STRIDE], any = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCKS_PER_STRIDE; i++) {
            bytes block = *(const bytes *)(at + i * LANES);
            if (kind == CALL_WORD) {
                words word = (words)((halves)block + ramps[i]) & mask;
                passed[i] = (words)(word == (words)lower) | (words)(word == (words)higher);
            } else if (kind == CALL_LONG) {
                bytes above = *(const bytes *)(at + i * LANES + second_at) + (uint8_t)(bias >> 8);
                passed[i] = (words)(block == (bytes)opcode) & ~(words)((signed_bytes)above > range);
            } else {
                passed[i] = (words)((halves)((words)block & mask) == (halves)opcode);
            }
            any |= passed[i];
        }
        if (__builtin_expect(!SIZED(take_bits)(&any), 1))
            continue;
        uint32_t bits[BLOCKS_PER_STRIDE];
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCKS_PER_STRIDE; i++)
            bits[i] = SIZED(take_bits)(&passed[i]);
        if (!try_passed(sieve, (size_t)(at - code.bytes), LANES, bits))
            return false;
    }
    sieve->done = (size_t)(at - code.bytes);
    return true;
}

/* Each kind gets a copy of the loop, so that the loop itself does not test the kind. */
TARGET static bool SIZED(sift_from)(struct sieve *sieve, size_t start)
{
    switch (sieve->form->kind) {
    case CALL_WORD:
        return SIZED(sift_kind)(sieve, CALL_WORD, start);
    case CALL_LONG:
        return SIZED(sift_kind)(sieve, CALL_LONG, start);
    default:
        return SIZED(sift_kind)(sieve, CALL_HALF, start);
    }
}

/* Sifts all but the last few bytes; or nothing, if the code is shorter than a stride. */
TARGET static bool SIZED(sift)(struct sieve *sieve)
{
    const struct code *code = sieve->callers->code;
    size_t misalignment = sieve->form->step - 1U, first = (size_t)-code->address & misalignment;
    if (!code_holds(code, first, STRIDE + LONGEST_CALL))
        return true;
    /* The last stride overlaps the one before it. */
    size_t last = first + ((code->size - first - STRIDE - LONGEST_CALL) & ~misalignment);
    return SIZED(sift_from)(sieve, first) && SIZED(sift_from)(sieve, last);
}

#undef LANES
#undef SIZED
#undef STRIDE
#undef TARGET
