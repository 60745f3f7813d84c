/*
 * A cache holds the copies of the program's code. A flush stops no thread: a new cache is begun,
 * and each thread moves over at its next call, return, indirect jump or system call. The old one is
 * used again once no thread is in it. All of this needs the lock, unless it says otherwise.
 */
#ifndef ENGINE_NATIVE_RUNTIME_CACHE_H
#define ENGINE_NATIVE_RUNTIME_CACHE_H

#include "engine/native/handover.h"
#include "engine/native/runtime/emit.h"
#include "engine/native/runtime/gates.h"

typedef enum {
    EXIT_LINK,       /* a branch within a function, to code that was not yet copied */
    EXIT_PLAIN_CALL, /* these two have no site in the cache, and their gate counts their block */
    EXIT_PLAIN_RETURN,
    EXIT_CALL,
    EXIT_INDIRECT_CALL,
    EXIT_JUMP, /* into another function */
    EXIT_INDIRECT_JUMP,
    EXIT_TABLE_JUMP,
    EXIT_RETURN,
    EXIT_SYSCALL,
    EXIT_CPUID,
    EXIT_XGETBV,
    EXIT_REQUEST,
    EXIT_IN_PLACE,
    EXIT_STALE, /* the program has changed the block since it was copied */
    EXIT_ABORT  /* Linux has interrupted a restartable sequence */
} ExitKind;

/* A place where generated code comes to a gate. */
typedef struct ExitSite {
    Block *block; /* that ends here; NULL if nothing is being counted */
    uint64_t
        target; /* in the program, if it is fixed; for a return, the bytes of arguments it pops */
    union {
        uint8_t *patch; /* the field or entry to aim at the target's copy */
        Block *stub;    /* for an indirect call: the PLT stub that it stands for, or NULL */
    };
    /* Of the target's Shortcut, for a direct call or jump. `is_linked` is set last. */
    uint32_t function, edge;
    uint16_t reach; /* UINT16_MAX for any */
    bool is_linked, is_entry;
    bool falls_out;   /* the next instruction is in another function */
    bool loads_flags; /* the instruction to run in place is popf or iret */
    uint8_t kind;     /* an ExitKind */
} ExitSite;

/* A place in a cache where the thread is just before one of the program's instructions. */
typedef struct {
    uint64_t address : 48;
    uint64_t index : 5;           /* of the instruction in its block */
    uint64_t is_counted : 1;      /* the block's counter has run */
    uint64_t is_repeat : 1;       /* a `rep`, which began with the count that is in GS_RCX */
    uint64_t has_rax_aside : 1;   /* the program's %rax is in GS_RAX */
    uint64_t has_flags_aside : 1; /* and its flags are in %ax */
    uint64_t borrowed : 5;        /* one more than the register that is in GS_SPARE, or 0 */
    uint32_t offset;              /* in the cache */
    uint32_t block;               /* its number, or 0 */
} Point;

enum {
    TABLE_SLOTS = 1 << 16,
    STACK_ENTRY_SIZE = 9 /* mov rsp, gs:[SP] */
};

typedef struct Cache {
    uint8_t *start;
    const uint8_t **table; /* by the low 16 bits of an indirect jump's target: a chain of tests */
    Emitter hot, cold;
    uint8_t *data;
    Point *points;
    size_t point_count;
    Map entries; /* the copy of each block, by its address */
    /* The same, for a thread that is on the runtime's stack: these first take up the program's. */
    Map stack_entries;
    uint32_t epoch;
    unsigned mode; /* the runtime's, when it was begun */
    bool counts;
} Cache;

extern Cache *current_cache;

void cache_start(uint8_t *area);

/* Makes every thread come to the runtime at its next call or return. */
void cache_recall_threads(void);

/* Leaves no current cache. */
void cache_flush(void);

/* Makes sure that there is one. False if every cache still has a thread in it. */
bool cache_begin_next(void);

/* Whether the longest translation would still fit. */
bool cache_has_room(const Cache *cache);

ExitSite *cache_add_site(Cache *cache, ExitSite site);
void *cache_add_data(Cache *cache, const void *data, size_t size);

/* Marks `at`, which must not lie before the last one. */
void cache_add_point(Cache *cache, const uint8_t *at, Point point);

/* These need no lock. The first gives NULL if no point is there. */
const Point *cache_find_point(const Cache *cache, uint64_t pc);

/* Puts the thread in the current cache. */
Cache *cache_enter(Thread *thread);

ALWAYS_INLINE bool cache_holds(const Cache *cache, const void *code)
{
    return (uintptr_t)code - (uintptr_t)cache->start < CACHE_SIZE;
}

/* Generated code names a site by its distance from the runtime's own code, which takes 32 bits. */
static inline int32_t site_name(const ExitSite *site)
{
    return (int32_t)((intptr_t)site - (intptr_t)gates_start);
}

ALWAYS_INLINE ExitSite *site_at(int64_t name)
{
    return (ExitSite *)((intptr_t)gates_start + name);
}

/* Added to a jump's target, it keeps apart the table's entries for different functions. */
ALWAYS_INLINE uint64_t table_salt(const Block *from)
{
    return from ? token_function(from->token) * UINT64_C(0x9e3779b97f4a7c15) << 16 : 0;
}

#endif
