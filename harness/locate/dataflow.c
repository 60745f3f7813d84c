/*
 * A small symbolic run. Each register starts as "what it held on entry", and moves carry that
 * about:
 *
 *     push %rbx; mov %rsp,%rbx     rbx = entry rsp - 8
 *     mov 8(%rbx),%rdi             rdi = the word at entry rsp: the link map that the PLT pushed
 *     call f; mov %rax,%r11        r11 = the result of that call
 *     mov %rbx,%rsp; add $24,%rsp  rsp = entry rsp + 16: both of the PLT's words are gone
 *     jmp *%r11
 *
 * No compiled function reads or pops the stack like this, and the order of the other instructions
 * makes no difference.
 */
#include "locate/dataflow.h"

typedef enum {
    UNKNOWN,
    ENTRY,
    ENTRY_MEMORY,
    RESULT,
    COMPUTED
} Origin;

/*
 * ENTRY: the register plus offset. ENTRY_MEMORY: the word there. RESULT: of call number `reg`.
 * COMPUTED: unknown value number `reg` plus offset, such as a stack pointer after alignment.
 */
typedef struct {
    Origin origin;
    unsigned reg;
    int64_t offset;
} Value;

struct Convention {
    const char *arch;
    unsigned sp, result, arguments[3];
    int64_t plt_bytes; /* that the PLT pushes */
    /* What the lookup function's arguments should be. UNKNOWN: computed, so not checked. */
    Value link_map, relocation, return_address;
};

// clang-format off
static const Convention conventions[] = {
    {"amd64", 4, 0, {7, 6, 2}, 16, {ENTRY_MEMORY, 4, 0}, {ENTRY_MEMORY, 4, 8}, {ENTRY_MEMORY, 4, 16}},
    {"x32", 4, 0, {7, 6, 2}, 16, {ENTRY_MEMORY, 4, 0}, {ENTRY_MEMORY, 4, 8}, {ENTRY_MEMORY, 4, 16}},
    {"x86", 4, 0, {0, 2, 1}, 8, {ENTRY_MEMORY, 4, 0}, {ENTRY_MEMORY, 4, 4}, {ENTRY_MEMORY, 4, 8}},
    {"aarch64", 31, 0, {0, 1, 2}, 16, {ENTRY_MEMORY, 16, -8}, {UNKNOWN, 0, 0}, {ENTRY_MEMORY, 31, 8}},
    {"ppc32", 1, 3, {3, 4, 5}, 0, {ENTRY, 12, 0}, {ENTRY, 11, 0}, {ENTRY, 32, 0}},
};
// clang-format on

enum {
    MAX_SLOTS = 96,
    MAX_CALLS = 4,
    MAX_PATHS = 8
};

typedef struct {
    const Convention *convention;
    Value registers[REGISTER_COUNT];
    struct {
        Value address, value;
    } slots[MAX_SLOTS];
    unsigned slot_count;
    Behaviour calls[MAX_CALLS];
    unsigned call_count, computed_count;
    uint64_t offset; /* of the next instruction */
} State;

typedef struct {
    Decoder *decoder;
    const uint8_t *bytes;
    size_t size;
    uint64_t address;
    State *paths; /* the first, and one from the target of each branch that was passed */
    unsigned path_count;
    bool is_ordinary; /* a path returned as any function does */
} Walk;

const Convention *convention_find(const char *arch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++)
        if (g_strcmp0(conventions[i].arch, arch) == 0)
            return &conventions[i];
    return NULL;
}

static bool is_same(Value a, Value b)
{
    return a.origin == b.origin && a.reg == b.reg && a.offset == b.offset;
}

static bool is_address(Value value)
{
    return value.origin == ENTRY || value.origin == COMPUTED;
}

static Value plus(Value value, int64_t addend)
{
    if (addend && !is_address(value))
        return (Value){0};
    value.offset += addend;
    return value;
}

static Value address_of(const State *state, Place place)
{
    return plus(state->registers[place.reg], place.offset);
}

static unsigned slot_index(const State *state, Value address)
{
    unsigned index = 0;
    while (index < state->slot_count && !is_same(state->slots[index].address, address))
        index++;
    return index;
}

static Value load(const State *state, Place place)
{
    if (!place.known)
        return (Value){0};
    if (!place.in_memory)
        return state->registers[place.reg];
    Value address = address_of(state, place);
    unsigned index = slot_index(state, address);
    if (index < state->slot_count)
        return state->slots[index].value;
    return address.origin == ENTRY ? (Value){ENTRY_MEMORY, address.reg, address.offset}
                                   : (Value){0};
}

static void store(State *state, Value address, Value value)
{
    unsigned index = slot_index(state, address);
    bool changes_nothing =
        index == state->slot_count && address.origin == COMPUTED && value.origin == UNKNOWN;
    if (!is_address(address) || index == MAX_SLOTS || changes_nothing)
        return;
    state->slots[index].address = address;
    state->slots[index].value = value;
    state->slot_count = MAX(state->slot_count, index + 1);
}

static void set_register(State *state, unsigned reg, Value value)
{
    state->registers[reg] =
        value.origin == UNKNOWN ? (Value){COMPUTED, state->computed_count++, 0} : value;
}

static void apply(State *state, const Effects *effects)
{
    Value values[G_N_ELEMENTS(effects->moves)];
    for (unsigned i = 0; i < effects->move_count; i++)
        values[i] = plus(load(state, effects->moves[i].from), effects->moves[i].addend);
    for (unsigned i = 0; i < effects->move_count; i++)
        if (effects->moves[i].to.in_memory)
            store(state, address_of(state, effects->moves[i].to), values[i]);
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
        if (effects->clobbered >> reg & 1)
            set_register(state, reg, (Value){0});
    for (unsigned i = 0; i < effects->move_count; i++)
        if (effects->moves[i].to.known && !effects->moves[i].to.in_memory)
            set_register(state, effects->moves[i].to.reg, values[i]);
}

static bool has_argument(const State *state, size_t index, Value wanted)
{
    return wanted.origin == UNKNOWN ||
           is_same(state->registers[state->convention->arguments[index]], wanted);
}

static void make_call(State *state, uint64_t address)
{
    const Convention *convention = state->convention;
    state->calls[state->call_count] = (Behaviour){
        .call_address = address,
        .passes_plt_words = has_argument(state, 0, convention->link_map) &&
                            has_argument(state, 1, convention->relocation),
        .passes_return_address = has_argument(state, 2, convention->return_address),
    };
    state->registers[convention->result] = (Value){RESULT, state->call_count++, 0};
}

/* `last` is the indirect jump or return to `target` that ended the path, or NULL. */
static Behaviour conclude(const State *state, const Instruction *last, Value target)
{
    const Convention *convention = state->convention;
    Behaviour behaviour = {0};
    bool is_result = target.origin == RESULT;
    for (unsigned i = 0; i < state->call_count; i++)
        if (is_result ? i == target.reg : state->calls[i].passes_plt_words)
            behaviour = state->calls[i];
    bool pops_plt_words =
        convention->plt_bytes && is_same(state->registers[convention->sp],
                                         (Value){ENTRY, convention->sp, convention->plt_bytes});
    if (is_result && (behaviour.passes_plt_words || pops_plt_words))
        behaviour.exit_address = last->address;
    return behaviour;
}

static void branch_off(Walk *walk, const State *state, const Instruction *branch)
{
    if (branch->flow != FLOW_JUMP || branch->target <= branch->address ||
        walk->path_count == MAX_PATHS)
        return;
    State *other = &walk->paths[walk->path_count++];
    *other = *state;
    other->offset = branch->target - walk->address;
}

/* Goes forward only, so that it ends. */
static Behaviour follow_path(Walk *walk, State *state)
{
    Instruction instruction;
    while (state->offset < walk->size && state->call_count < MAX_CALLS &&
           decoder_decode(walk->decoder, walk->bytes + state->offset, walk->size - state->offset,
                          walk->address + state->offset, &instruction)) {
        state->offset += instruction.length;
        if (instruction.conditional) {
            branch_off(walk, state, &instruction);
            continue;
        }
        Effects effects = decoder_effects(walk->decoder, &instruction);
        Value target = load(state, effects.destination);
        apply(state, &effects);
        if (instruction.flow == FLOW_INDIRECT_JUMP || instruction.flow == FLOW_RETURN) {
            Behaviour behaviour = conclude(state, &instruction, target);
            walk->is_ordinary = instruction.flow == FLOW_RETURN && !behaviour.call_address;
            return behaviour;
        }
        bool reads_pc = instruction.target == instruction.address + instruction.length;
        if ((instruction.flow == FLOW_CALL && !reads_pc) || instruction.flow == FLOW_INDIRECT_CALL)
            make_call(state, instruction.address);
        if (instruction.flow == FLOW_JUMP)
            state->offset = instruction.target > instruction.address
                                ? instruction.target - walk->address
                                : walk->size;
    }
    return conclude(state, NULL, (Value){0});
}

Behaviour dataflow_follow(Decoder *decoder, const Convention *convention, const uint8_t *bytes,
                          size_t size, uint64_t address)
{
    State paths[MAX_PATHS];
    paths[0] = (State){.convention = convention};
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++)
        paths[0].registers[reg] = (Value){ENTRY, reg, 0};
    Walk walk = {decoder, bytes, size, address, paths, 1, false};
    Behaviour best = {0};
    for (unsigned i = 0; i < walk.path_count && !best.exit_address && !walk.is_ordinary; i++) {
        Behaviour behaviour = follow_path(&walk, &paths[i]);
        if (behaviour.exit_address || (behaviour.passes_plt_words && !best.passes_plt_words))
            best = behaviour;
    }
    return best;
}
