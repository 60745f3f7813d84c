/* All that the runtime keeps for one of the program's threads. */
#ifndef ENGINE_NATIVE_RUNTIME_THREAD_H
#define ENGINE_NATIVE_RUNTIME_THREAD_H

#include "engine/native/runtime/kernel.h"
#include "graph/follow_sp.h"

#include <signal.h>

/* As x86 numbers them. */
typedef enum {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    REGISTER_COUNT
} Register;

enum {
    FLAG_TRAP = 1 << 8,
    FLAG_DIRECTION = 1 << 10,
    FLAG_RESUME = 1 << 16,
    SIGNAL_COUNT = 64,
    LATE_PLACES = 16, /* the numbers of the signals that can be late differ modulo this */
    USER_CS = 0x33
};

/* The top of the runtime's stack, as the gates fill it. A quick gate pushes only a few words. */
typedef struct {
    uint64_t padding;
    uint64_t values[REGISTER_COUNT];
    uint64_t flags;
    uint64_t way_back; /* where the gate returns to in the cache */
    int64_t
        site; /* see site_at; or, from a plain call or return, the low half of its block's token */
} Registers;

/* Linux's struct sigaction. */
typedef struct {
    uint64_t handler, flags, restorer, mask;
} Action;

typedef struct {
    uint64_t soft, hard;
} ResourceLimit;

/* What the program has set and the kernel must not get as it stands. A vfork child has its own. */
typedef struct {
    Action actions[SIGNAL_COUNT + 1];
    ResourceLimit memory_limits[2]; /* RLIMIT_AS and RLIMIT_DATA */
} Settings;

/* See user_dispatch.h. */
typedef struct {
    bool is_on;
    uint64_t start, length, selector;
} UserDispatch;

/* An indirect call that the thread has made before, in its present cache. */
typedef struct {
    uint64_t target;
    const void *code;
    uint32_t site; /* the number of the call's block */
    uint32_t edge, function;
    uint32_t stub; /* the low half of the token of a PLT stub on the way, or 0 */
} RecentCall;

typedef struct Thread Thread;
struct Thread {
    uint8_t stack[THREAD_REGISTERS];
    Registers registers; /* the program's, while the thread is in the runtime */

    /* While it is held, signals are blocked for our sake, and `mask` has the program's mask. */
    volatile bool is_held;
    bool is_stale;       /* the cache has been flushed, so every quick gate must decline */
    uint32_t epoch;      /* the graph's, when `cache` was made */
    struct Cache *cache; /* that it runs in, which keeps that from being used again; or NULL */
    Tally tally;
    uint64_t address; /* the program's %rip, while the thread is in the runtime */
    uint64_t gs_base; /* the program's */
    uint16_t cs;      /* the program's; another than USER_CS only once the runtime has given up */
    Settings *settings;
    unsigned mode; /* the turn of instrumenting that its stack belongs to; 0 at its start */
    uint64_t rseq; /* the area that it has registered, or 0 */
    uint32_t rseq_signature;
    uint64_t random_state; /* under --stable */

    uint64_t mask;
    uint64_t waiting_mask; /* the mask of the call that the signal has interrupted, as in ppoll */
    bool has_waiting_mask;
    siginfo_t pending;     /* the signal that it is held for; its number is 0 if there is none */
    uint64_t late_signals; /* those that came while it was held, and cannot be blocked */
    siginfo_t late[LATE_PLACES];
    bool may_block_faults; /* SIGSEGV or SIGBUS */
    UserDispatch user_dispatch;
    uint64_t diverted_return;
    const struct ExitSite *stepping; /* the instruction that it is running in place, or NULL */
    stack_t alternate_stack;         /* the program's */

    uint32_t id;        /* 0 if `has_other_ids` */
    bool has_other_ids; /* it belongs to a borrower in another PID namespace */
    bool is_borrower;   /* a process of its own that shares this one's memory, as after vfork */
    bool has_waiting_parent, clears_handlers;
    bool is_strict;     /* under SECCOMP_MODE_STRICT */
    uint32_t is_in_use; /* until the last instruction of a thread that ends */
    Thread *older;      /* all that were ever made are in one list */
    Settings own_settings;
    _Alignas(1 << 14) uint8_t signal_stack[7 << 14];
    RecentCall recent[RECENT_COUNT]; /* by recent_index */
};

_Static_assert(offsetof(Thread, is_held) == THREAD_IS_HELD && sizeof(Thread) <= THREAD_SIZE,
               "scratch.h");
_Static_assert(GS_ATTENTION == COUNT_ATTENTION * 8 && GS_SP == COUNT_SCRATCH * 8 &&
                   GS_BORROWED < FIRST_BLOCK * 8,
               "scratch.h");

_Static_assert(offsetof(Thread, is_stale) == THREAD_IS_STALE &&
                   offsetof(Thread, tally) == THREAD_TALLY &&
                   offsetof(Thread, recent) == THREAD_RECENT,
               "scratch.h");
_Static_assert(offsetof(Tally, collected) == TALLY_COLLECTED &&
                   offsetof(Tally, edges) == TALLY_EDGES &&
                   offsetof(Tally, collecting) == TALLY_COLLECTING &&
                   offsetof(Tally, newest) == TALLY_NEWEST &&
                   offsetof(Tally, stack.frames) == TALLY_FRAMES &&
                   offsetof(Tally, stack.depth) == TALLY_DEPTH &&
                   offsetof(Tally, stack.capacity) == TALLY_CAPACITY && LEEWAY == RETURN_LEEWAY,
               "scratch.h");
_Static_assert(sizeof(Frame) == FRAME_SIZE && offsetof(Frame, sp) == FRAME_SP &&
                   offsetof(Frame, landing) == FRAME_LANDING &&
                   offsetof(Frame, base) == FRAME_BASE &&
                   offsetof(Frame, function) == FRAME_FUNCTION &&
                   offsetof(Frame, timed) == FRAME_TIMED &&
                   offsetof(Frame, previous) == FRAME_PREVIOUS &&
                   offsetof(Frame, timed_below) == FRAME_PREVIOUS + 4,
               "scratch.h");

static inline size_t recent_index(uint32_t site, uint64_t target)
{
    return ((uint32_t)target >> 4 ^ site) % RECENT_COUNT;
}

ALWAYS_INLINE Thread *this_thread(void)
{
    uintptr_t sp;
    __asm__("mov %%rsp, %0" : "=r"(sp));
    return (Thread *)(sp & -(uintptr_t)THREAD_SIZE);
}

#define SCRATCH(offset) (*(volatile uint64_t __seg_gs *)(offset))

/* What the threads of the process share. */
extern struct Runtime {
    Graph *graph;
    SpShared stacks;
    Thread *newest_thread;
    unsigned live_threads;
    bool is_instrumenting;
    unsigned mode;     /* rises each time that instrumenting starts or stops */
    bool has_given_up; /* each thread goes on without us, once it comes to the runtime */
} runtime;

/* With a tally, and numbered. */
Thread *thread_new(void);

/* Makes the kernel deliver this thread's signals on the runtime's own stack. */
void thread_take_signals(Thread *thread);

/* Closes its tally, and lets a later thread have it once `is_in_use` is cleared. */
void thread_end(Thread *thread);

static inline bool thread_is_followed(const Thread *thread)
{
    return runtime.is_instrumenting && thread->mode == runtime.mode;
}

#endif
