/* Follows values through a routine, to see whether it behaves as a trampoline does. */
#ifndef LOCATE_BEHAVIOUR_H
#define LOCATE_BEHAVIOUR_H

#include "locate/code.h"

/* In rising order of likeness. */
typedef enum {
    BEHAVIOUR_ORDINARY,
    /* It takes the PLT's words, but does not reach the target with the caller's state. */
    BEHAVIOUR_SUSPECT,
    /* It jumps to what it looked up, and nothing shows the caller's state to be lost. */
    BEHAVIOUR_TRAMPOLINE,
    /* The same, and each register that must be kept was followed from entry to exit. */
    BEHAVIOUR_PROVEN_TRAMPOLINE
} Likeness;

typedef struct {
    Likeness likeness;
    uint64_t exit_address; /* of a trampoline's jump or return to the target */
    uint64_t call_address; /* of the lookup; 0 for ordinary code */
    const PltEntry *entry; /* the PLT entry whose words that call gets, or NULL */
    bool is_profile;
    bool may_be_stub; /* it runs out of its range with no call, return or indirect jump */
    uint64_t steps;   /* how many instructions it took to tell */
} Behaviour;

/* Runs from the start of the range, and within it. The architecture must have a convention. */
Behaviour behaviour_of(const Code *code, Range range);

/* Whether the range starts with a call, and goes on to jump to what that call returned. */
bool behaviour_jumps_to_result(const Code *code, Range range);

#endif
