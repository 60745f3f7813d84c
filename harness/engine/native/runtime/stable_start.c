#include "engine/native/runtime/stable_start.h"

#include "engine/native/handover.h"
#include "engine/native/runtime/cpu.h"
#include "engine/native/runtime/limits.h"
#include "engine/native/runtime/platform.h"
#include "engine/native/runtime/stable.h"

#include <elf.h>
#include <sys/mman.h>

enum {
    STACK_STEP = 1 << 15,
    SIGNAL_STACK_SIZE = 1 << 14 /* holds a frame with any processor's registers */
};

static uint64_t linker_entry; /* 0 in a static program */
static uint64_t ours_start, ours_end;

bool stable_start_is_linker(CodeRange range)
{
    return linker_entry >= range.start && linker_entry < range.end;
}

bool stable_start_is_ours(uint64_t address)
{
    return (address >= ours_start && address < ours_end) || platform_owns(address);
}

static uint64_t value_of(const Elf64_auxv_t *entry, uint64_t type)
{
    while (entry->a_type && entry->a_type != type)
        entry++;
    return entry->a_un.a_val;
}

static uint64_t *put_entry(uint64_t *at, uint64_t type, uint64_t value)
{
    at[0] = type;
    at[1] = value;
    return at + 2;
}

/*
 * Kernels differ in what they list. There is no vDSO, so the linker does not search one, and the
 * clock and getrandom are system calls, which we see.
 */
static void put_auxiliary_vector(uint64_t *at, const Elf64_auxv_t *given, const uint64_t *constants)
{
    static const uint8_t kept[] = {AT_PAGESZ, AT_CLKTCK, AT_PHDR,   AT_PHENT, AT_PHNUM,
                                   AT_BASE,   AT_FLAGS,  AT_ENTRY,  AT_UID,   AT_EUID,
                                   AT_GID,    AT_EGID,   AT_SECURE, AT_EXECFN};
    for (size_t i = 0; i < sizeof kept; i++)
        at = put_entry(at, kept[i], value_of(given, kept[i]));
    at = put_entry(at, AT_MINSIGSTKSZ, SIGNAL_STACK_SIZE);
    at = put_entry(at, AT_HWCAP, CPU_BASELINE_FEATURES);
    at = put_entry(at, AT_HWCAP2, 0);
    at = put_entry(at, AT_RANDOM, (uintptr_t)constants);
    at = put_entry(at, AT_PLATFORM, (uintptr_t)(constants + 2));
    put_entry(at, AT_NULL, 0);
}

/*
 * The kernel puts the program's path at the top of the stack, so its length moves all the rest, and
 * string functions count differently at each alignment. So the stack is made again lower down: the
 * strings end at a round address, and the lists start at another.
 */
static uint64_t rebuild_stack(Thread *thread, const uint64_t *given)
{
    enum {
        MOST_AUXILIARY_WORDS = 64
    };
    size_t count = given[0] + 2; /* of the words before the auxiliary vector */
    while (given[count++])
        continue;
    const Elf64_auxv_t *auxiliary = (const Elf64_auxv_t *)(given + count);
    uint64_t text_end = value_of(auxiliary, AT_EXECFN), text = given[0] ? given[1] : text_end;
    uint64_t *constants = (uint64_t *)((uintptr_t)given & -(uint64_t)STACK_STEP) - 4;
    uint64_t shift = text_end - (uintptr_t)constants;
    uint64_t *made = (uint64_t *)((text - shift - (count + MOST_AUXILIARY_WORDS) * sizeof *made) &
                                  -(uint64_t)STACK_STEP);
    constants[0] = stable_draw(thread);
    constants[1] = stable_draw(thread);
    __builtin_memcpy(constants + 2, "x86_64", sizeof "x86_64");
    __builtin_memcpy((void *)(text - shift), (const void *)text, text_end - text);
    made[0] = given[0];
    for (size_t i = 1; i < count; i++)
        made[i] = given[i] ? given[i] - shift : 0;
    put_auxiliary_vector(made + count, auxiliary, constants);
    linker_entry = value_of(auxiliary, AT_BASE) ? thread->address : 0;
    return (uintptr_t)made;
}

/*
 * Linux gives a mapping the highest gap that fits. The sizes of the vDSO and of the runtime would
 * move them all, so every gap above a round address is filled.
 */
static void fill_gaps_above(uint64_t lowest)
{
    for (long size = CACHE_SIZE; size >= PAGE;) {
        long address =
            OWN_CALL(SYS_mmap, 0, size, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1);
        if (!is_error(address) && (uint64_t)address >= lowest) {
            limits_lower(size);
            ours_end =
                ours_end > (uint64_t)(address + size) ? ours_end : (uint64_t)(address + size);
            continue;
        }
        OWN_CALL(SYS_munmap, address, size);
        size /= 2;
    }
}

void stable_start(Thread *thread, uint64_t area, uint64_t area_size)
{
    uint64_t *sp = &thread->registers.values[RSP];
    *sp = rebuild_stack(thread, (const uint64_t *)*sp);
    ours_start = area & -(uint64_t)CACHE_SIZE;
    ours_end = area + area_size;
    fill_gaps_above(ours_start);
}
