#include "locate/symbolic_state.h"

void symbolic_state_init(SymbolicState *state)
{
    state->computed_count = state->slot_count = 0;
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
        state->registers[reg] = (Value){VALUE_ENTRY, reg, 0};
}

Value value_on_entry(Place place)
{
    if (!place.known)
        return (Value){0};
    return (Value){place.in_memory ? VALUE_ENTRY_MEMORY : VALUE_ENTRY, place.reg, place.offset};
}

static bool is_address(Value value)
{
    return value.kind == VALUE_ENTRY || value.kind == VALUE_COMPUTED;
}

Value value_plus(Value value, int64_t addend)
{
    if (!addend || value.kind == VALUE_DESTROYED)
        return value;
    if (!is_address(value))
        return (Value){0};
    value.offset = (int64_t)((uint64_t)value.offset + (uint64_t)addend);
    return value;
}

static Value address_of(const SymbolicState *state, Place place)
{
    return value_plus(state->registers[place.reg], place.offset);
}

static unsigned slot_index(const SymbolicState *state, Value address)
{
    unsigned index = 0;
    while (index < state->slot_count && !value_equals(state->slots[index].address, address))
        index++;
    return index;
}

Value symbolic_state_read(const SymbolicState *state, Place place)
{
    if (!place.known)
        return (Value){0};
    if (!place.in_memory)
        return state->registers[place.reg];
    Value address = address_of(state, place);
    unsigned index = slot_index(state, address);
    if (index < state->slot_count)
        return state->slots[index].value;
    switch (address.kind) {
    case VALUE_ENTRY:
        return (Value){VALUE_ENTRY_MEMORY, address.number, address.offset};
    case VALUE_RESULT:
        return (Value){VALUE_RESULT_MEMORY, address.number, 0};
    case VALUE_DESTROYED:
        return address;
    default:
        return (Value){0};
    }
}

bool symbolic_state_holds(const SymbolicState *state, Value value)
{
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
        if (value_equals(state->registers[reg], value))
            return true;
    for (unsigned i = 0; i < state->slot_count; i++)
        if (value_equals(state->slots[i].value, value))
            return true;
    return false;
}

/* When the slots are full the store is dropped, so a later load does not get the value back. */
static void store(SymbolicState *state, Value address, Value value)
{
    unsigned index = slot_index(state, address);
    bool changes_nothing =
        index == state->slot_count && address.kind == VALUE_COMPUTED && value.kind == VALUE_UNKNOWN;
    if (!is_address(address) || index == SYMBOLIC_STATE_MAX_SLOTS || changes_nothing)
        return;
    state->slots[index].address = address;
    state->slots[index].value = value;
    state->slot_count = MAX(state->slot_count, index + 1);
}

static void set_register(SymbolicState *state, unsigned reg, Value value)
{
    state->registers[reg] =
        value.kind == VALUE_UNKNOWN ? (Value){VALUE_COMPUTED, state->computed_count++, 0} : value;
}

void symbolic_state_apply(SymbolicState *state, const Effects *effects)
{
    const Move *moves = effects->moves;
    Value values[G_N_ELEMENTS(effects->moves)];
    for (unsigned i = 0; i < effects->move_count; i++)
        values[i] = value_plus(symbolic_state_read(state, moves[i].from), moves[i].addend);
    for (unsigned i = 0; i < effects->move_count; i++)
        if (moves[i].to.in_memory)
            store(state, address_of(state, moves[i].to), values[i]);
    for (unsigned reg = 0; reg < REGISTER_COUNT && effects->clobbered >> reg; reg++)
        if (effects->clobbered & REGISTER(reg))
            set_register(state, reg, (Value){0});
    for (unsigned i = 0; i < effects->move_count; i++)
        if (moves[i].to.known && !moves[i].to.in_memory)
            set_register(state, moves[i].to.reg, values[i]);
}

void symbolic_state_destroy(SymbolicState *state, uint64_t scratch, unsigned sp)
{
    const Value destroyed = {.kind = VALUE_DESTROYED}, top = state->registers[sp];
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
        if (scratch & REGISTER(reg))
            state->registers[reg] = destroyed;
    for (unsigned i = 0; i < state->slot_count; i++) {
        Value address = state->slots[i].address;
        if (address.kind == top.kind && address.number == top.number && address.offset < top.offset)
            state->slots[i].value = destroyed;
    }
}
