#include "engine/native/runtime/cpu.h"

#include "engine/native/levels.h"
#include "engine/native/runtime/thread.h"
#include "engine/probe/channel.h"

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} Answer;

enum {
    LAST_LEAF = 0xd,
    SIGNATURE = 0x306c3, /* family 6, model 0x3c */
    CLFLUSH_64_BYTES = 8 << 8,
    EXTENDED_EDX = 0x20100800, /* syscall, NX and long mode */
    LEGACY_STATE_SIZE = 576
};
static const uint32_t extended = 0x80000000;

static Features features(void)
{
    return features_of(channel_store()->cpu_level);
}

uint32_t cpu_state_components(void)
{
    return features().state_components;
}

/* 32 KB each of data and code, 256 KB, and 8 MB, all with lines of 64 bytes. */
static Answer describe_cache(uint32_t index)
{
    static const Answer caches[] = {{0x121, 0x01c0003f, 63, 0},
                                    {0x122, 0x01c0003f, 63, 0},
                                    {0x143, 0x01c0003f, 511, 0},
                                    {0x163, 0x03c0003f, 8191, 0}};
    return index < sizeof caches / sizeof *caches ? caches[index] : (Answer){0};
}

/* Intel's offsets. AMD's are lower, so its state fits as well. */
static Answer describe_state(uint32_t index)
{
    static const Answer components[8] = {
        [2] = {256, 576}, [5] = {64, 1088}, [6] = {512, 1152}, [7] = {1024, 1664}};
    uint32_t all = cpu_state_components();
    const Answer *last = &components[31 - __builtin_clz(all)];
    uint32_t size = last->eax ? last->eax + last->ebx : LEGACY_STATE_SIZE;
    if (!index)
        return (Answer){all, size, size, 0};
    return index < 8 && all >> index & 1 ? components[index] : (Answer){0};
}

static Answer answer_for(uint32_t leaf, uint32_t index)
{
    static const char brand[48] = "rtldsig x86-64 level";
    Answer answer = {0};
    if (leaf == 0)
        answer = (Answer){LAST_LEAF, signature_INTEL_ebx, signature_INTEL_ecx, signature_INTEL_edx};
    else if (leaf == 1)
        answer =
            (Answer){SIGNATURE, CLFLUSH_64_BYTES, features().leaf_1_ecx, CPU_BASELINE_FEATURES};
    else if (leaf == 2)
        answer.eax = 0xff01; /* see leaf 4 */
    else if (leaf == 4)
        answer = describe_cache(index);
    else if (leaf == 7 && !index)
        answer.ebx = features().leaf_7_ebx;
    else if (leaf == LAST_LEAF)
        answer = describe_state(index);
    else if (leaf == extended)
        answer.eax = extended + 4;
    else if (leaf == extended + 1)
        answer = (Answer){.ecx = features().extended_ecx, .edx = EXTENDED_EDX};
    else if (leaf - (extended + 2) < 3)
        __builtin_memcpy(&answer, brand + (leaf - (extended + 2)) * sizeof answer, sizeof answer);
    return answer;
}

void cpu_serve_cpuid(uint64_t *registers)
{
    Answer answer = answer_for((uint32_t)registers[RAX], (uint32_t)registers[RCX]);
    registers[RAX] = answer.eax;
    registers[RBX] = answer.ebx;
    registers[RCX] = answer.ecx;
    registers[RDX] = answer.edx;
}

void cpu_serve_xgetbv(uint64_t *registers)
{
    registers[RAX] = cpu_state_components();
    registers[RDX] = 0;
}
