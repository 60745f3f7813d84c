/* Registers and memory, in terms of what they held when a routine was entered. */
#ifndef LOCATE_SYMBOLIC_STATE_H
#define LOCATE_SYMBOLIC_STATE_H

#include "arch/decoder.h"

typedef enum {
    VALUE_UNKNOWN,
    VALUE_ENTRY,         /* what register `number` held on entry, plus `offset` */
    VALUE_ENTRY_MEMORY,  /* the word at such an address */
    VALUE_RESULT,        /* of call `number` */
    VALUE_RESULT_MEMORY, /* the word that such a result points to */
    VALUE_COMPUTED,      /* by an instruction that we do not follow; plus `offset` */
    VALUE_DESTROYED      /* by a call */
} ValueKind;

typedef struct {
    ValueKind kind;
    unsigned number;
    int64_t offset;
} Value;

enum {
    SYMBOLIC_STATE_MAX_SLOTS = 128
};

typedef struct {
    Value registers[REGISTER_COUNT];
    unsigned computed_count; /* gives each VALUE_COMPUTED its number */
    unsigned slot_count;
    struct {
        Value address, value;
    } slots[SYMBOLIC_STATE_MAX_SLOTS];
} SymbolicState;

void symbolic_state_init(SymbolicState *state);

Value symbolic_state_read(const SymbolicState *state, Place place);

/* Whether any register or any word that was stored has that value. */
bool symbolic_state_holds(const SymbolicState *state, Value value);

void symbolic_state_apply(SymbolicState *state, const Effects *effects);

/* What a callee may do: overwrite the `scratch` registers, and the stack below register `sp`. */
void symbolic_state_destroy(SymbolicState *state, uint64_t scratch, unsigned sp);

/* What the place held on entry. */
Value value_on_entry(Place place);

Value value_plus(Value value, int64_t addend);

static inline bool value_equals(Value a, Value b)
{
    return a.kind == b.kind && a.number == b.number && a.offset == b.offset;
}

#endif
