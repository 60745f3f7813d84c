/* How a machine's PLT enters a trampoline, and how the trampoline calls and leaves. */
#ifndef ARCH_CONVENTION_H
#define ARCH_CONVENTION_H

#include "arch/decoder.h"

// clang-format off
#define IN_REGISTER(number) {.known = true, .reg = (number)}
#define IN_MEMORY(base, at) {.known = true, .in_memory = true, .reg = (base), .offset = (at)}
// clang-format on

/* One way for a PLT to enter a trampoline. Places are as at the trampoline's first instruction. */
typedef struct {
    const char *symbol;        /* glibc's name for the trampoline */
    const char *uclibc_symbol; /* NULL if it is the same */
    const char *lookup_symbol; /* glibc's name for the function that it calls */
    Place object;              /* identifies the calling object: as a rule, its link map */
    Place index;               /* identifies the symbol; unknown if the trampoline computes it */
} PltEntry;

#define USUAL_NAMES "_dl_runtime_resolve", "_dl_linux_resolve", "_dl_fixup"

typedef struct {
    PltEntry entries[2];  /* the second may have no symbol */
    int64_t plt_bytes;    /* that the PLT pushes, and the trampoline pops */
    Place return_address; /* of the call that led to the PLT */
    bool plt_keeps_link;  /* the PLT leaves the return address in `link` as well */

    unsigned sp, result;
    Place arguments[5];   /* of a call, as it is made; those not needed are unknown */
    Place link;           /* where a function finds its return address on entry */
    uint64_t scratch;     /* the registers that a call may change */
    uint64_t preserved;   /* those that the target needs unchanged: arguments and callee-saved */
    bool has_descriptors; /* a function pointer may point to the address of the code */
    /*
     * A routine's symbol covers literals that decoding cannot find, so only a record gives its end.
     */
    bool needs_unwind_record;

    /*
     * The name of the trampoline for LD_AUDIT and LD_PROFILE, or NULL if there is none. It is told
     * from the resolver by passing the return address as its lookup's third argument.
     */
    const char *profile_symbol;
    int64_t profile_lookup_pops; /* bytes of arguments that its lookup function pops */
} Convention;

#endif
